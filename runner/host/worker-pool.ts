import type { Tinypool } from 'tinypool';
import type * as tasks from '../worker.ts';
import { packagePath } from './package.ts';

type Tasks = typeof tasks;

/** Each worker costs memory, and most tasks take milliseconds. */
const MAX_WORKERS = 4;

/** Runs the exports of `worker.ts` in threads, which start when they are first needed. */
export class WorkerPool {
  readonly #size: number;
  #pool: Promise<Tinypool> | undefined;

  constructor(jobs: number) {
    this.#size = Math.min(jobs, MAX_WORKERS);
  }

  /** The input and the answer are copied, so a `Buffer` arrives as a plain `Uint8Array`. */
  async run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const pool = await (this.#pool ??= this.#start());
    return (await pool.run(input, { name })) as Awaited<ReturnType<Tasks[Name]>>;
  }

  async #start(): Promise<Tinypool> {
    // Most runs need no worker, and loading the library would slow every start.
    const { Tinypool } = await import('tinypool');
    return new Tinypool({
      filename: packagePath('dist/bin/worker.js'),
      minThreads: 1,
      maxThreads: this.#size,
      idleTimeout: 5000,
      execArgv: [],
      // V8 would let each worker keep 48 MB of garbage. With much less than this, diffs are slow.
      resourceLimits: { maxYoungGenerationSizeMb: 16 },
    });
  }

  async close(): Promise<void> {
    await this.#pool?.then(
      (pool) => pool.destroy(),
      () => {},
    );
  }
}
