import { filesNamedBy } from '../build/flag-inputs.ts';
import { digestOf, identityOf } from '../host/digest.ts';
import { VERSION } from '../host/package.ts';
import { memo } from '../model/memo.ts';
import { isProblem, keyOf, type Result } from '../model/result.ts';
import type { Settings } from '../model/settings.ts';
import type { Engine } from './engine.ts';
import { launchOf } from './launch.ts';
import { isSkipped, type Job, type Runnable } from './plan.ts';

/** `fingerprint` is there only if the result was as expected. */
type Past = [key: string, { fingerprint?: string; durationMs: number }];

const MOST_REMEMBERED = 200_000;

/** What a run reads besides its program. */
function filesReadBy({ emulator, options, testCase }: Runnable, { root }: Settings): string[] {
  const words = [
    ...emulator.command.slice(1),
    ...options.args,
    ...options.env.map(([, value]) => value),
  ];
  return [...filesNamedBy(words, root), ...(testCase.expectedFile ? [testCase.expectedFile] : [])];
}

/** All that a result depends on. Undefined where that is not known, so that it always runs. */
export async function fingerprintOf(
  job: Job,
  { settings, tools }: Engine,
): Promise<string | undefined> {
  if (isSkipped(job)) return digestOf('skip', job.reason);
  if (job.build.key === undefined) return undefined;
  const { emulator, args, env, stdin, timeoutMs } = launchOf(job, '', settings);
  const { expect, xfail } = job.options;
  const files = filesReadBy(job, settings);
  tools.stamps.note(files);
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
  readonly #news: { job: Job; past: Past[1] }[] = [];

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

  record(job: Job, result: Result, fingerprint: string | undefined): void {
    const { status, durationMs } = result;
    if (status === 'cancelled') return;
    const isSettled = !isProblem(status) && status !== 'flaky' && result.updated === undefined;
    this.#news.push({
      job,
      past: { fingerprint: isSettled ? fingerprint : undefined, durationMs },
    });
  }

  /** Reads again first, since another run may have saved in the meantime. */
  save(): void {
    if (this.#news.length === 0) return;
    const merged = this.#read();
    const { settings, tools } = this.#engine;
    const known = new Map<string, boolean>();
    const isUnchanged = (file: string): boolean =>
      memo(known, file, () => tools.stamps.areUnchanged([file]));
    for (const { job, past } of this.#news) {
      // A file that was saved during the run may have been read in either state.
      const inputs = isSkipped(job)
        ? []
        : [...job.build.scanned, ...job.build.named, ...filesReadBy(job, settings)];
      merged.delete(keyOf(job.key));
      merged.set(
        keyOf(job.key),
        inputs.every(isUnchanged) ? past : { durationMs: past.durationMs },
      );
    }
    this.#engine.cache.put(this.#key, [...merged].slice(-MOST_REMEMBERED));
  }

  #read(): Map<Past[0], Past[1]> {
    return new Map(this.#engine.cache.get<Past[]>(this.#key)?.facts);
  }
}
