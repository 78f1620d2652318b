import { once } from 'node:events';
import { succeeded } from '../../../host/process/child.ts';
import { runAttached } from '../../../host/process/spawn.ts';
import { which } from '../../../host/process/which.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { UserError } from '../../../model/errors.ts';
import type { Tuple } from '../../../model/tuple.ts';
import type { Launch } from '../../executor.ts';
import { machineOf } from '../../machines.ts';
import type { GdbSession } from '../../platform.ts';
import { numbersOf, UNCAUGHT_SIGNALS } from '../../uncaught-signals.ts';
import { isKnownToGdb } from './gdb-signals.ts';
import { withRelay } from './relay.ts';
import { withWaitingStub } from './session.ts';
import { sysrootOf } from './sysroot.ts';
import { linuxRegisterCommands } from './x86-description.ts';

const PROBE_MS = 30_000;

/** Hands the terminal to gdb, with the program at its entry point, and gives gdb's exit status. */
export async function runUnderGdb(
  workspace: Workspace,
  launch: Launch,
  session: GdbSession,
): Promise<number> {
  const gdb = await requireGdb(workspace, launch.tuple);
  const diverts = UNCAUGHT_SIGNALS.filter(isKnownToGdb).flatMap(numbersOf);
  const options = { onStdout: session.onOutput, redirections: '2>&1', diverts };
  const setUp = [
    `set sysroot ${sysrootOf(workspace, launch)}`,
    ...(await linuxRegisterCommands(workspace, launch)),
  ];
  // gdb looks in its own folder for a library that the program loaded by a relative path.
  const cwd = launch.cwd ?? session.cwd;
  return withWaitingStub(workspace, launch, options, (stub) =>
    withRelay(workspace, stub, (socketPath) =>
      attach(
        [gdb, ...gdbArguments(session, launch.program, setUp, socketPath)],
        cwd,
        session.signal,
      ),
    ),
  );
}

function gdbArguments(
  { cwd, entryPoint, sourceFolders }: GdbSession,
  program: string,
  setUp: string[],
  socketPath: string,
): string[] {
  const quoted = (folder: string): string => `"${folder.replace(/["\\]/g, '\\$&')}"`;
  const commands = [
    ...sourceFolders.map(({ recorded, real }) => `set substitute-path ${recorded} ${quoted(real)}`),
    ...setUp,
    `target remote ${socketPath}`,
    // The entry point may be in a library that is not loaded yet, as a test framework's `main` is.
    `with breakpoint pending on -- tbreak ${entryPoint}`,
    'continue',
  ];
  return [
    '--quiet',
    `--directory=${cwd}`,
    program,
    ...commands.flatMap((command) => ['-ex', command]),
  ];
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

/** Finds a gdb on the path that knows the tuple's architecture, by asking each one. */
async function requireGdb(workspace: Workspace, tuple: Tuple): Promise<string> {
  const names = ['gdb-multiarch', `${tuple.gnuTriple}-gdb`, 'gdb'];
  const found = names.flatMap((name) => which(name) ?? []);
  const probe = ['-nx', '-batch', '-ex', `set architecture ${machineOf(tuple).gdbArchitecture}`];
  for (const gdb of found)
    if (succeeded(await workspace.run([gdb, ...probe], { timeoutMs: PROBE_MS }))) return gdb;
  const cause =
    found.length === 0
      ? 'none was found'
      : `${found.join(' and ')} ${found.length === 1 ? 'does' : 'do'} not`;
  throw new UserError(
    `debug needs a gdb that knows ${tuple.name}'s architecture, and ${cause}. Install gdb-multiarch, or a gdb that was built for all targets.`,
  );
}
