// A guest that read a pipe cannot be started again alone. The command is then run once more,
// and a program that saves its input to a file takes that guest's place.
import { isDeepStrictEqual } from 'node:util';
import { isFile, readBytes } from '../../host/files/files.ts';
import { type GuestRules, type TracedGuest } from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { confinementOptions, endConfinement } from '../confinement.ts';
import type { Launch, PipedInput } from '../executor.ts';
import { LARGEST_INPUT } from './guests.ts';

/** A shell gives a here-document as a pipe, or as a file that it has removed. */
const hasReadPipe = ({ input }: TracedGuest): boolean => /^pipe:| \(deleted\)$/.test(input);

const wordsOf = ({ program, argv }: TracedGuest): string[] => [program, ...argv.slice(1)];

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
  for (const matchesArguments of [true, false]) {
    const [log, file] = [workspace.newPath(), workspace.newPath()];
    const starts = guests.filter((one) =>
      matchesArguments
        ? isDeepStrictEqual(wordsOf(one), wordsOf(guest))
        : one.program === guest.program,
    );
    await workspace.run([command.program, ...command.args], {
      ...rules,
      ...confinementOptions(workspace, command.executor),
      cwd: command.cwd ?? '/',
      env: Object.fromEntries(command.env),
      timeoutMs: command.timeoutMs,
      traceLog: log,
      replacedWords: wordsOf(guest),
      matchesArguments,
      replacedStart: starts.indexOf(guest) + 1,
      replacement: ['/bin/sh', '-c', `command -p head -c ${LARGEST_INPUT} >"$0"; kill -9 0`, file],
    });
    const obstacle = command.executor.isConfined ? endConfinement(log) : undefined;
    if (isFile(file)) return { bytes: readBytes(file) };
    if (obstacle) return { obstacle };
  }
  return {};
}
