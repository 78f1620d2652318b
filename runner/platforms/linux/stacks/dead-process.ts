import { isFolder } from '../../../host/files/files.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import type { WalkedProcess } from '../../../unwind/walked-process.ts';
import { confined } from '../../confinement.ts';
import type { DeadProcess, Death } from '../../platform.ts';
import { withStubSession, WouldHaveSideEffect } from '../gdb/session.ts';
import { readLiveVdso } from './live.ts';
import { SecondRunDiffered, walkSecondRun } from './second-run.ts';

/** Reads the threads from the core if possible, and otherwise from a second run. Throws if it cannot. */
export async function readDeadProcess(workspace: Workspace, death: Death): Promise<DeadProcess> {
  const fromCore = await walkCoreOf(workspace, death);
  if (fromCore) return { ...fromCore, isFromSecondRun: false };
  const { launch, ending, subject, pool, mayRepeatSideEffects } = death;
  if (ending.kind === 'signalled' && ending.signal === 'SIGKILL')
    throw new Error('SIGKILL ends a process before it can be read');
  if (launch.cwd !== undefined && !isFolder(launch.cwd))
    throw new Error('a second run to read them needs the folder that the test has removed');

  // Warm up a worker while the case runs again. Any error here will recur in the walk itself.
  pool.run('prepare', subject).catch(() => {});
  const piped = await death.recoverInput?.({ isConfined: !mayRepeatSideEffects });
  const again = {
    ...(mayRepeatSideEffects ? launch : confined(launch)),
    stdin: launch.stdin ?? piped?.bytes,
  };
  try {
    const walked = await walkSecondRun(workspace, { launch: again, ending, subject, pool });
    return { ...walked, isFromSecondRun: true };
  } catch (error) {
    if (error instanceof WouldHaveSideEffect) throw refusedSecondRun(error.message);
    if (!(error instanceof SecondRunDiffered)) throw error;
    // The program may have gone another way only because it lacked its input.
    if (piped?.obstacle) throw refusedSecondRun(piped.obstacle);
    throw new Error(`a second run to read them ${error.message}`);
  }
}

const refusedSecondRun = (obstacle: string): Error =>
  new Error(`a second run to read them ${obstacle}; --rerun-for-stacks allows that`);

/** Gives undefined if there is no core, or if it is truncated or invalid. */
async function walkCoreOf(
  workspace: Workspace,
  { launch, subject, coreFile, pid, pool }: Death,
): Promise<WalkedProcess | undefined> {
  if (coreFile === undefined) return undefined;
  const task = { ...subject, coreFile, pid };
  let walks = await pool.run('walkCore', task).catch(() => undefined);
  if (walks?.lacksVdso) {
    // The program is killed before its first instruction, so this extra start has no side effects.
    const vdso = await withStubSession(workspace, launch, (session) =>
      readLiveVdso(session, launch.program),
    ).catch(() => undefined);
    walks = await pool.run('walkCore', { ...task, vdso });
  }
  // Only the first thread is stopped. qemu lets the others run while it writes a core.
  const threads = walks?.threads.map((thread, index) => ({ ...thread, isStopped: index === 0 }));
  return walks && threads && { ...walks, threads };
}
