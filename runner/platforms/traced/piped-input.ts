// A guest that read a pipe cannot be started again alone. The command is then run once more,
// and a program that saves its input to a file takes that guest's place.
import { isFile, readBytes } from '../../host/files/files.ts';
import { tracedCommand, type GuestRules, type TracedGuest } from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { confinementOptions, endConfinement } from '../confinement.ts';
import type { Launch, PipedInput } from '../executor.ts';
import { LARGEST_INPUT } from './guests.ts';

/** A shell gives a here-document as a pipe, or as a file that it has removed. */
const hasReadPipe = ({ input }: TracedGuest): boolean => /^pipe:| \(deleted\)$/.test(input);

const wordsOf = ({ program, argv }: TracedGuest): string =>
  [program, ...argv.slice(1), '\0'].join('\0');

/** `command` must have the whole environment. */
export async function recoverPipedInput(
  workspace: Workspace,
  command: Launch,
  rules: GuestRules,
  guests: TracedGuest[],
  pid: number,
): Promise<PipedInput> {
  const guest = guests.findLast((one) => one.pid === pid);
  if (!guest || !hasReadPipe(guest) || command.stdin) return {};
  // The two sides of a pipe start in either order, so arguments tell them apart best. But those may
  // change from run to run, as a temporary file's name does.
  for (const replacedWords of [wordsOf(guest), `${guest.program}\0`]) {
    const [log, file] = [workspace.newPath(), workspace.newPath()];
    const starts = guests.filter((one) => wordsOf(one).startsWith(replacedWords));
    const options = {
      env: command.env,
      replacedWords,
      replacedStart: starts.indexOf(guest) + 1,
      replacement: ['/bin/sh', '-c', `command -p head -c ${LARGEST_INPUT} >"$0"; kill -9 0`, file],
      ...confinementOptions(workspace, command.executor),
    };
    const traced = tracedCommand([command.program, ...command.args], rules, options, log);
    const { cwd = '/', timeoutMs } = command;
    await workspace.launch(traced, { cwd, env: {}, timeoutMs }).finished;
    const obstacle = command.executor.isConfined ? endConfinement(log) : undefined;
    if (isFile(file)) return { bytes: readBytes(file) };
    if (obstacle) return { obstacle };
  }
  return {};
}
