// Finds a gdb and hands it the terminal, for any platform's `debug`.
import { once } from 'node:events';
import { succeeded } from '../../host/process/child.ts';
import { runAttached } from '../../host/process/spawn.ts';
import { which } from '../../host/process/which.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { UserError } from '../../model/errors.ts';
import type { Tuple } from '../../model/tuple.ts';
import { machineOf } from '../machines.ts';
import type { GdbSession } from '../platform.ts';

const PROBE_MS = 30_000;

interface GdbTarget {
  program: string;
  /** The folder in which gdb runs. */
  cwd: string;
  /** The commands that gdb runs before it connects. */
  setUp: string[];
  socketPath: string;
}

function gdbArguments(
  { cwd, entryPoint, sourceFolders }: GdbSession,
  { program, setUp, socketPath }: GdbTarget,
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
export async function attachGdb(
  gdb: string,
  session: GdbSession,
  target: GdbTarget,
): Promise<number> {
  const [command, { cwd }] = [[gdb, ...gdbArguments(session, target)], target];
  const listeners = process.listeners('SIGINT');
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  for (const listener of listeners) process.off('SIGINT', listener);
  try {
    // An abort need not kill gdb here. Closing the workspace kills any process whose command line
    // names the scratch folder, as gdb's does.
    const aborted = once(session.signal, 'abort').then(() => 1);
    return await Promise.race([runAttached(command, { cwd }), aborted]);
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener);
    process.off('SIGINT', ignore);
  }
}

/** Finds a gdb on the path that knows the tuple's architecture, by asking each one. */
export async function requireGdb(workspace: Workspace, tuple: Tuple): Promise<string> {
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
    `debug needs a gdb that knows ${tuple.name}'s architecture, and ${cause}. Install ${tuple.gnuTriple === 'avr' ? 'gdb-avr' : 'gdb-multiarch'}, or a gdb that was built for all targets.`,
  );
}
