// Starts a test's program. Every executor of single programs is built on these functions.
import { writeFileSync } from 'node:fs';
import type { Child, ChildOptions } from '../host/process/child.ts';
import { NO_GUESTS, traceLogOf } from '../host/process/tracer.ts';
import type { Workspace } from '../host/process/workspace.ts';
import { Cancelled } from '../model/errors.ts';
import { usesPlaceholder } from '../model/text/template.ts';
import { confinementOptions, endConfinement } from './confinement.ts';
import { copyData } from './copy-data.ts';
import type { ExecuteOptions, Executor, Launch } from './executor.ts';
import type { Evidence } from './interpret.ts';
import { readRecord } from './status-record.ts';

/** Builds the program's command line. `emulatorOptions` follow the emulator's usual options. */
export function commandLineOf(launch: Launch, emulatorOptions: string[] = []): string[] {
  const { executor, cpu, program, argv0, args } = launch;
  const { argv0Option, commandByHand } = executor;
  if (commandByHand) return commandByHand(launch);
  const emulator = emulatorFor(executor, cpu);
  if (usesPlaceholder(emulator, 'program'))
    return [...emulator.map((word) => word.replaceAll('{program}', () => program)), ...args];
  const naming = argv0Option && argv0 !== undefined ? [argv0Option, argv0] : [];
  return [...emulator, ...naming, ...emulatorOptions, program, ...args];
}

/** The emulator's command for this CPU. With none, an option that holds `{cpu}` is left out. */
export function emulatorFor({ emulator, cpuOptions }: Executor, cpu: string | undefined): string[] {
  if (cpu !== undefined) {
    const words = emulator.map((word) => word.replaceAll('{cpu}', () => cpu));
    return [...words, ...(cpuOptions?.(cpu) ?? [])];
  }
  const takesCpuNext = (word: string, next = ''): boolean =>
    word.startsWith('-') && !next.startsWith('-') && next.includes('{cpu}');
  return emulator.filter(
    (word, at) => !word.includes('{cpu}') && !takesCpuNext(word, emulator[at + 1]),
  );
}

/** Puts the program's data and input in place, and starts it. It runs in `folder`, unless it has its own. */
function startProgram(
  workspace: Workspace,
  command: string[],
  { env, stdin, cwd, data, executor }: Launch,
  folder: string,
  options: ChildOptions,
): Child {
  if (data) copyData(data, folder);
  const inputFile = `${folder}.input`;
  if (stdin) writeFileSync(inputFile, stdin);
  const { isConfined, mendsTraps } = executor;
  const { guestRules = isConfined || mendsTraps ? NO_GUESTS : undefined } = executor;
  const tracing = guestRules && {
    ...guestRules,
    mendsTraps,
    ...confinementOptions(workspace, executor),
    traceLog: traceLogOf(folder),
    mayGoUntraced: !isConfined,
  };
  return workspace.launch(command, {
    newFolder: folder,
    cwd: cwd ?? folder,
    env: Object.fromEntries(env),
    inputFile: stdin && inputFile,
    keepsRecord: true,
    ...options,
    ...tracing,
  });
}

/** Runs the program until it ends, and collects its output, ending and status record. */
export async function runToEnd(
  workspace: Workspace,
  launch: Launch,
  options: ExecuteOptions & Pick<ChildOptions, 'coreBytes' | 'onDeadline'>,
  emulatorOptions: string[] = [],
): Promise<Evidence> {
  const { folder, reportsStatus, isHosted, stdoutLimit, coreBytes, onDeadline } = options;
  const { timeoutMs } = launch;
  const command = commandLineOf(launch, emulatorOptions);
  const limits = { timeoutMs, stdoutLimit, coreBytes, onDeadline, ...options.queue };
  const finished = await startProgram(workspace, command, launch, folder, limits).finished;
  const { ending, stdout, stderr, durationMs } = finished;
  if (launch.executor.isConfined) endConfinement(traceLogOf(folder));
  if (ending.kind === 'cancelled') throw new Cancelled();
  const recorded = readRecord(launch, options, finished.record);
  return { ending, stdout, stderr, durationMs, ...recorded, reportsStatus, isHosted, timeoutMs };
}

export interface StartOptions extends Pick<ChildOptions, 'onStdout' | 'timeoutMs'> {
  /** An empty folder inside the scratch folder. The program runs there, unless it has its own. */
  cwd: string;
  /** Shell redirections, such as `2>&1`. */
  redirections?: string;
}

/** Starts the program with the input and environment of an ordinary run, and leaves it running. */
export function startUnjudged(
  workspace: Workspace,
  launch: Launch,
  { cwd, redirections, ...options }: StartOptions,
  emulatorOptions: string[] = [],
): Child {
  // A shell sets variables of its own, which the program must not see.
  const shell = redirections
    ? ['/bin/sh', '-c', `unset PWD OLDPWD SHLVL; exec "$@" ${redirections}`, 'sh']
    : [];
  const command = [...shell, ...commandLineOf(launch, emulatorOptions)];
  return startProgram(workspace, command, launch, cwd, { ...options, isLive: true });
}
