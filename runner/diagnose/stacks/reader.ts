import { setTimeout as sleep } from 'node:timers/promises';
import { isFolder } from '../../host/files/files.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { messageOf } from '../../model/errors.ts';
import type { Stacks } from '../../model/stack.ts';
import { confined } from '../../platforms/confinement.ts';
import type { Culprit, Launch } from '../../platforms/executor.ts';
import { withStubSession, WouldHaveSideEffect } from '../../platforms/linux/gdb/session.ts';
import { readLiveVdso } from '../../platforms/linux/stacks/live.ts';
import { SecondRunDiffered, walkSecondRun } from '../../platforms/linux/stacks/second-run.ts';
import { machineOf } from '../../platforms/machines.ts';
import { WalkerPool } from '../../unwind/pool.ts';
import type { CoreTask } from '../../unwind/tasks.ts';
import { symbolize } from './symbols.ts';
import { threadsOf, type CrashOrHang, type WalkedProcess } from './walked-threads.ts';

interface StackReaderOptions {
  root: string;
  maxFrames: number;
  jobs: number;
  rerunForStacks?: boolean;
}

const noStacks = (reason: string): Stacks => ({ threads: [], note: `none, as ${reason}` });

function whyUnread(error: unknown): string {
  if (error instanceof WouldHaveSideEffect)
    return `a second run to read them ${error.message}; --rerun-for-stacks allows that`;
  return error instanceof SecondRunDiffered
    ? `a second run to read them ${error.message}`
    : messageOf(error);
}

/** Reads the stacks of a case that crashed or hung. It never affects the verdict. */
export class StackReader {
  readonly #workspace: Workspace;
  readonly #options: StackReaderOptions;
  readonly #pool: WalkerPool;

  constructor(workspace: Workspace, options: StackReaderOptions) {
    this.#workspace = workspace;
    this.#options = options;
    this.#pool = new WalkerPool(options.jobs);
  }

  /**
   * Reads the stacks from the core if possible, and otherwise from a second run. It never rejects:
   * a failure gives no threads, and a note that says why. `pid` is the program's process id, which
   * is needed only if the program did not lead its process group.
   */
  async read(
    launch: Launch,
    ending: CrashOrHang,
    coreFile: string | undefined,
    pid?: number,
    recoverInput?: Culprit['recoverInput'],
  ): Promise<Stacks> {
    const reading = this.#read(launch, ending, coreFile, pid, recoverInput).catch(
      (error: unknown) => noStacks(whyUnread(error)),
    );
    while (!this.#workspace.isCancelled) {
      const stacks = await Promise.race([reading, sleep(50)]);
      if (stacks && !this.#workspace.isCancelled) return stacks;
    }
    return noStacks('the run was interrupted');
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #read(
    launch: Launch,
    ending: CrashOrHang,
    coreFile: string | undefined,
    pid: number | undefined,
    recoverInput: Culprit['recoverInput'],
  ): Promise<Stacks> {
    const { root, maxFrames, rerunForStacks } = this.#options;
    const { program, cwd } = launch;
    const signal = ending.kind === 'signalled' ? ending.signal : undefined;
    const hasFaulted = signal === 'SIGSEGV' || signal === 'SIGBUS';
    const subject = {
      program,
      machine: machineOf(launch.tuple),
      maxFrames,
      hasFaulted,
      libraryRoot: launch.executor.libraryRoot,
      cwd,
    };
    const fromCore =
      coreFile === undefined
        ? undefined
        : await this.#readCore(launch, { ...subject, coreFile, pid });
    if (!fromCore && !launch.executor.startWithGdbStub)
      return noStacks('the emulator is not qemu-user');
    if (!fromCore && signal === 'SIGKILL')
      return noStacks('SIGKILL ends a process before it can be read');
    if (!fromCore && cwd !== undefined && !isFolder(cwd))
      return noStacks('a second run to read them needs the folder that the test has removed');

    // Warm up a worker while the case runs again. Any error here will recur in the walk itself.
    if (!fromCore) this.#pool.prepare(subject).catch(() => {});
    const piped = fromCore ? undefined : await recoverInput?.({ isConfined: !rerunForStacks });
    const job = {
      launch: {
        ...(rerunForStacks ? launch : confined(launch)),
        stdin: launch.stdin ?? piped?.bytes,
      },
      ending,
      subject,
      pool: this.#pool,
    };
    const capture =
      fromCore ??
      (await walkSecondRun(this.#workspace, job).catch((error: unknown) => {
        const lackedInput = error instanceof SecondRunDiffered && piped?.obstacle;
        throw lackedInput ? new WouldHaveSideEffect(piped.obstacle) : error;
      }));
    const frames = capture.threads.flatMap(({ walk }) => walk.frames);
    const { framesOf, whyNoDetail } = await symbolize(this.#workspace, { program, root }, frames);
    const note = [
      fromCore ? [] : `from a second run, which ${signal ? 'crashed' : 'hung'} too`,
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

  /** Walks every thread in a core. Returns undefined if the core is truncated or invalid. */
  async #readCore(launch: Launch, task: CoreTask): Promise<WalkedProcess | undefined> {
    let walks = await this.#pool.walkCore(task).catch(() => undefined);
    if (walks?.lacksVdso) {
      // The program is killed before its first instruction, so this extra start has no side effects.
      const vdso = await withStubSession(this.#workspace, launch, (session) =>
        readLiveVdso(session, launch.program),
      ).catch(() => undefined);
      walks = await this.#pool.walkCore({ ...task, vdso });
    }
    // Only the first thread is stopped. qemu lets the others run while it writes a core.
    const threads = walks?.threads.map((thread, index) => ({ ...thread, isStopped: index === 0 }));
    return walks && threads && { ...walks, threads };
  }
}
