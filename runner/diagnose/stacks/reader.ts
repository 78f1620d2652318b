import { setTimeout as sleep } from 'node:timers/promises';
import type { Workspace } from '../../host/process/workspace.ts';
import type { WorkerPool } from '../../host/worker-pool.ts';
import { messageOf } from '../../model/errors.ts';
import type { CrashOrHang } from '../../model/outcome.ts';
import type { Stacks, Thread } from '../../model/stack.ts';
import { platformOf } from '../../platforms/choose.ts';
import type { Culprit } from '../../platforms/executor.ts';
import { machineOf } from '../../platforms/machines.ts';
import type { WalkedProcess } from '../../unwind/walked-process.ts';
import { symbolize, type FramesOf } from './symbols.ts';

interface StackReaderOptions {
  root: string;
  maxFrames: number;
  rerunForStacks?: boolean;
}

const noStacks = (reason: string): Stacks => ({ threads: [], note: `none, as ${reason}` });

/** Reads the stacks of a case that crashed or hung. It never affects the verdict. */
export class StackReader {
  readonly #workspace: Workspace;
  readonly #options: StackReaderOptions;
  readonly #pool: WorkerPool;

  constructor(workspace: Workspace, pool: WorkerPool, options: StackReaderOptions) {
    this.#workspace = workspace;
    this.#options = options;
    this.#pool = pool;
  }

  /** Never rejects: a failure gives no threads, and a note that says why. */
  async read(culprit: Culprit): Promise<Stacks> {
    const reading = this.#read(culprit).catch((error: unknown) => noStacks(messageOf(error)));
    while (!this.#workspace.isCancelled) {
      const stacks = await Promise.race([reading, sleep(50)]);
      if (stacks && !this.#workspace.isCancelled) return stacks;
    }
    return noStacks('the run was interrupted');
  }

  async #read(culprit: Culprit): Promise<Stacks> {
    const { launch, ending } = culprit;
    const { root, maxFrames, rerunForStacks = false } = this.#options;
    const { program, cwd } = launch;
    const signal = ending.kind === 'signalled' ? ending.signal : undefined;
    const subject = {
      program,
      machine: machineOf(launch.tuple),
      maxFrames,
      faultSignal: (['SIGSEGV', 'SIGBUS'] as const).find((one) => one === signal),
      libraryRoot: launch.executor.libraryRoot,
      cwd,
    };
    const capture = await platformOf(launch.tuple).readThreads?.(this.#workspace, {
      ...culprit,
      subject,
      pool: this.#pool,
      mayRepeatSideEffects: rerunForStacks,
    });
    if (!capture) return noStacks('the emulator is not qemu-user');
    const frames = capture.threads.flatMap(({ walk }) => walk.frames);
    const { framesOf, whyNoDetail } = await symbolize(this.#workspace, { program, root }, frames);
    const note = [
      capture.isFromSecondRun ? `from a second run, which ${signal ? 'crashed' : 'hung'} too` : [],
      whyNoDetail ? `no files, lines or inlined frames: ${whyNoDetail}` : [],
    ]
      .flat()
      .join('; ');
    const cause = capture.threads[0]?.walk.faultCause;
    return {
      threads: threadsOf(capture, ending, framesOf, maxFrames),
      ...(note ? { note } : {}),
      ...(cause ? { cause } : {}),
      ...(capture.unflushed?.bytes.length ? { unflushed: capture.unflushed } : {}),
    };
  }
}

/** Symbolises the threads and numbers them from 1 by age. A crashed thread stays first. */
function threadsOf(
  { pid, threads }: WalkedProcess,
  ending: CrashOrHang,
  framesOf: FramesOf,
  maxFrames: number,
): Thread[] {
  // Thread ids count up from the process id, and may wrap around.
  const byAge = [...new Set([pid, ...threads.map(({ tid }) => tid)])].toSorted(
    (a, b) => ((a - pid) >>> 0) - ((b - pid) >>> 0),
  );
  const named = threads.map(({ tid, walk, isStopped }): Thread => {
    const frames = walk.frames.flatMap(framesOf);
    return {
      id: byAge.indexOf(tid) + 1,
      stop: walk.stop,
      omitted: walk.omitted + Math.max(0, frames.length - maxFrames),
      frames: frames.slice(0, maxFrames),
      ...(isStopped || walk.isInSyscall ? {} : { torn: true }),
    };
  });
  const crashed = named.splice(0, ending.kind === 'signalled' ? 1 : 0);
  return [...crashed, ...named.toSorted((a, b) => a.id - b.id)];
}
