import type { Tinypool } from 'tinypool';
import { packagePath } from '../host/package.ts';
import type { CopyTask, CopyWalk, CoreTask, CoreWalks, StdoutTask, WalkSubject } from './tasks.ts';

/** Each worker costs memory, and most walks take milliseconds. */
const MAX_WORKERS = 4;

/** Parses programs and unwinds stacks in worker threads, which start when they are first needed. */
export class WalkerPool {
  readonly #size: number;
  #pool: Promise<Tinypool> | undefined;

  constructor(jobs: number) {
    this.#size = Math.min(jobs, MAX_WORKERS);
  }

  async walkCore(task: CoreTask): Promise<CoreWalks> {
    return (await (await this.#start()).run(task, { name: 'walkCore' })) as CoreWalks;
  }

  async walkCopy(task: CopyTask): Promise<CopyWalk> {
    return (await (await this.#start()).run(task, { name: 'walkCopy' })) as CopyWalk;
  }

  async findStdout(task: StdoutTask): Promise<bigint | undefined> {
    return (await (await this.#start()).run(task, { name: 'findStdout' })) as bigint | undefined;
  }

  /** Starts a worker and has it read the program. */
  async prepare(subject: WalkSubject): Promise<void> {
    await (await this.#start()).run(subject, { name: 'prepare' });
  }

  #start(): Promise<Tinypool> {
    return (this.#pool ??= import('tinypool').then(
      ({ Tinypool }) =>
        new Tinypool({
          filename: packagePath('dist/bin/unwind-worker.js'),
          minThreads: 1,
          maxThreads: this.#size,
          idleTimeout: 5000,
          execArgv: [],
          // A walk makes only short-lived garbage, which V8 would let grow to 48 MB per worker.
          resourceLimits: { maxYoungGenerationSizeMb: 4 },
        }),
    ));
  }

  async close(): Promise<void> {
    await this.#pool?.then(
      (pool) => pool.destroy(),
      () => {},
    );
  }
}
