import { once } from 'node:events';
import { runAttached } from '../../host/process/spawn.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import type { Launch } from '../executor.ts';
import { withRelay } from './relay.ts';
import { withWaitingStub } from './session.ts';

export interface GdbSession {
  /** The path of gdb, and the folder to start it in. */
  gdb: string;
  cwd: string;
  /** The function at which the program first stops. */
  entryPoint: string;
  /** Folders that the program's debug information gives under another name. */
  sourceFolders: { recorded: string; real: string }[];
  /** Takes what the program prints, on either stream. */
  onOutput: (chunk: Buffer) => void;
  signal: AbortSignal;
}

/** Hands the terminal to gdb, with the program stopped at its entry point. Gives gdb's exit status. */
export function runUnderGdb(
  workspace: Workspace,
  launch: Launch,
  session: GdbSession,
): Promise<number> {
  const options = { onStdout: session.onOutput, redirections: '2>&1' };
  return withWaitingStub(workspace, launch, options, (stub) =>
    withRelay(workspace, stub, (socketPath) =>
      attach(gdbCommandOf(session, launch.program, socketPath), session.cwd, session.signal),
    ),
  );
}

function gdbCommandOf(
  { gdb, entryPoint, sourceFolders }: GdbSession,
  program: string,
  socketPath: string,
): string[] {
  const quoted = (folder: string): string => `"${folder.replace(/["\\]/g, '\\$&')}"`;
  const commands = [
    ...sourceFolders.map(({ recorded, real }) => `set substitute-path ${recorded} ${quoted(real)}`),
    `target remote ${socketPath}`,
    `tbreak ${entryPoint}`,
    'continue',
  ];
  return [gdb, '--quiet', program, ...commands.flatMap((command) => ['-ex', command])];
}

/** Meanwhile Ctrl-C is gdb's: it stops the case, not kit-rt. */
async function attach(command: string[], cwd: string, signal: AbortSignal): Promise<number> {
  const listeners = process.listeners('SIGINT');
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  for (const listener of listeners) process.off('SIGINT', listener);
  try {
    // On an abort, closing the workspace ends gdb: its command line names the scratch folder.
    const aborted = once(signal, 'abort').then(() => 1);
    return await Promise.race([runAttached(command, { cwd }), aborted]);
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener);
    process.off('SIGINT', ignore);
  }
}
