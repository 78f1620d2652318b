import type { Workspace } from '../../../host/process/workspace.ts';
import type { Launch } from '../../executor.ts';
import { attachGdb, requireGdb } from '../../gdb/terminal.ts';
import type { GdbSession } from '../../platform.ts';
import { numbersOf, UNCAUGHT_SIGNALS } from '../../uncaught-signals.ts';
import { isKnownToGdb } from './gdb-signals.ts';
import { withRelay } from './relay.ts';
import { withWaitingStub } from './session.ts';
import { sysrootOf } from './sysroot.ts';
import { linuxRegisterCommands } from './x86-description.ts';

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
      attachGdb(gdb, session, { program: launch.program, cwd, setUp, socketPath }),
    ),
  );
}
