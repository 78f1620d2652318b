import { succeeded } from '../../../host/process/child.ts';
import { which } from '../../../host/process/which.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { UserError } from '../../../model/errors.ts';
import type { Tuple } from '../../../model/tuple.ts';
import { machineOf } from '../../machines.ts';

const PROBE_MS = 30_000;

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
    `debug needs a gdb that knows ${tuple.name}'s architecture, and ${cause}. Install gdb-multiarch, or a gdb that was built for all targets.`,
  );
}
