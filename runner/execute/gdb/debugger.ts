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
  /** Source folders whose path in the debug information differs from their real path. */
  sourceFolders: { recorded: string; real: string }[];
  /** Receives the program's standard output and standard error. */
  onOutput: (chunk: Buffer) => void;
  signal: AbortSignal;
}

/**
 * Hands the terminal to gdb, with the program stopped at its entry point, and returns gdb's exit
 * status.
 */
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

/** Runs gdb on the terminal. While it runs, Ctrl-C interrupts the case instead of kit-rt. */
async function attach(command: string[], cwd: string, signal: AbortSignal): Promise<number> {
  const listeners = process.listeners('SIGINT');
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  for (const listener of listeners) process.off('SIGINT', listener);
  try {
    // An abort need not kill gdb here. Closing the workspace kills any process whose command line
    // names the scratch folder, as gdb's does.
    const aborted = once(signal, 'abort').then(() => 1);
    return await Promise.race([runAttached(command, { cwd }), aborted]);
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener);
    process.off('SIGINT', ignore);
  }
}
