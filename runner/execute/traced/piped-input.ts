// A guest that read a pipe cannot be started again alone. The command is then run once more,
// confined, and a program that saves its input to a file takes that guest's place.
import { isFile, readBytes } from '../../host/files/files.ts';
import { tracedCommand, type GuestRules, type TracedGuest } from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { confined, confinementOptions, endConfinement } from '../confinement.ts';
import type { Launch } from '../executor.ts';
import { LARGEST_INPUT } from './guests.ts';

/** A shell gives a here-document as a pipe, or as a file that it has removed. */
const hasReadPipe = ({ input }: TracedGuest): boolean => /^pipe:| \(deleted\)$/.test(input);

/** `command` must have the whole environment. Returns undefined if the guest read no pipe. */
export async function recoverPipedInput(
  workspace: Workspace,
  command: Launch,
  rules: GuestRules,
  guests: TracedGuest[],
  pid: number,
): Promise<Buffer | undefined> {
  const guest = guests.findLast((one) => one.pid === pid);
  if (!guest || !hasReadPipe(guest) || command.stdin) return undefined;
  const [log, file] = [workspace.newPath(), workspace.newPath()];
  const starts = guests.filter(({ program }) => program === guest.program);
  const options = {
    env: command.env,
    replacedProgram: guest.program,
    replacedStart: starts.indexOf(guest) + 1,
    replacement: ['/bin/sh', '-c', `command -p head -c ${LARGEST_INPUT} >"$0"; kill -9 0`, file],
    ...confinementOptions(workspace, confined(command).executor),
  };
  const traced = tracedCommand([command.program, ...command.args], rules, options, log);
  await workspace.launch(traced, { cwd: command.cwd ?? '/', env: {}, timeoutMs: command.timeoutMs })
    .finished;
  endConfinement(log);
  return isFile(file) ? readBytes(file) : undefined;
}
