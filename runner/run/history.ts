import { filesNamedBy } from '../build/flag-inputs.ts';
import { digestOf, identityOf } from '../host/digest.ts';
import { VERSION } from '../host/package.ts';
import { isProblem, keyOf, type Result } from '../model/result.ts';
import type { Engine } from './engine.ts';
import { launchOf } from './launch.ts';
import { isSkipped, type Job } from './plan.ts';

/** `fingerprint` is there only if the result was as expected. */
type Past = [key: string, { fingerprint?: string; durationMs: number }];

const MOST_REMEMBERED = 200_000;

/** All that a result depends on. Undefined where that is not known, so that it always runs. */
export async function fingerprintOf(
  job: Job,
  { settings, tools }: Engine,
): Promise<string | undefined> {
  if (isSkipped(job)) return digestOf('skip', job.reason);
  if (job.build.key === undefined) return undefined;
  const { emulator, args, env, stdin, timeoutMs } = launchOf(job, '', settings);
  const { expect, xfail } = job.options;
  const named = filesNamedBy([...emulator.slice(1), ...args, ...Object.values(env)], settings.root);
  const files = [...named, ...(job.testCase.expectedFile ? [job.testCase.expectedFile] : [])];
  const emulatorIdentity = emulator[0] && (await tools.identify(emulator[0]));
  const expectation = expect?.kind === 'build-error' ? expect.pattern.source : expect;
  const launch = [
    emulatorIdentity,
    emulator,
    args,
    env,
    stdin && Buffer.from(stdin).toString('latin1'),
    timeoutMs,
  ];
  return digestOf(
    VERSION,
    job.build.key,
    launch,
    expectation,
    xfail,
    settings.repeat,
    files.map(identityOf),
  ).slice(0, 32);
}

/** How each of a project's results last went, for `--changed` and for running the slowest first. */
export class History {
  readonly #engine: Engine;
  readonly #key: string;
  readonly #past: Map<Past[0], Past[1]>;
  readonly #news: Past[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#key = digestOf('history', engine.settings.root);
    this.#past = this.#read();
  }

  hasPassed(job: Job, fingerprint: string | undefined): boolean {
    return fingerprint !== undefined && this.#past.get(keyOf(job.key))?.fingerprint === fingerprint;
  }

  durationOf(job: Job): number {
    return this.#past.get(keyOf(job.key))?.durationMs ?? 0;
  }

  record(result: Result, fingerprint: string | undefined): void {
    const { status, durationMs } = result;
    if (status === 'cancelled') return;
    const isSettled = !isProblem(status) && status !== 'flaky' && result.updated === undefined;
    this.#news.push([
      keyOf(result),
      { fingerprint: isSettled ? fingerprint : undefined, durationMs },
    ]);
  }

  /** Reads again first, since another run may have saved in the meantime. */
  save(): void {
    if (this.#news.length === 0) return;
    const merged = this.#read();
    for (const [key, past] of this.#news) {
      merged.delete(key);
      merged.set(key, past);
    }
    this.#engine.cache.put(this.#key, [...merged].slice(-MOST_REMEMBERED));
  }

  #read(): Map<Past[0], Past[1]> {
    return new Map(this.#engine.cache.get<Past[]>(this.#key)?.facts);
  }
}
