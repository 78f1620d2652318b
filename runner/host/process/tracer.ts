// Writes the request that tracer.pl reads, and reads the log that it writes.
import { readFileSync, writeFileSync } from 'node:fs';
import { UserError } from '../../model/errors.ts';
import { packagePath } from '../package.ts';
import type { ProcessEnding } from './child.ts';
import { encodeRequest, splitByLength } from './launcher-protocol.ts';
import { endingOf, signalNameOf } from './launcher.ts';
import { requirePerl } from './which.ts';

/** Which programs are guests, and how to start one. */
export interface GuestRules {
  /** In hexadecimal, the first six bytes of a guest's ELF header and then its `e_machine`. */
  signature: string;
  /** A guest must lie in one of these folders, or be one of these files. `''` means anywhere. */
  folders: string[];
  emulator: string[];
  /** The emulator's option that sets the program's `argv[0]`, if it has one. */
  argv0Option: string | undefined;
  /** What `uname` names as the processor, if that is not the host's. */
  processor?: string;
  /** If one of these signals is about to kill the command, its thread gets SIGQUIT instead. */
  diverts?: number[];
}

/** With these rules no program is a guest, and every program starts as it would untraced. */
export const NO_GUESTS: GuestRules = {
  signature: '',
  folders: [],
  emulator: [],
  argv0Option: undefined,
};

export interface TraceOptions {
  env: [name: string, value: string][];
  /** The largest core that a guest may write. Default: 0. */
  coreBytes?: number;
  /** Sends standard error to standard output. */
  joinsOutput?: boolean;
  /** Records the command's ending in the log. The process that is started then only waits. */
  supervises?: boolean;
  /** With `supervises`, this is printed when the command has ended, and the wait then goes on. */
  marker?: string;
  /** The id of a process whose environment and last arguments replace the command's, byte for byte. */
  inheritsFrom?: number;
  /** Where ptrace is refused, runs the command anyway. It then cannot start a guest. */
  mayGoUntraced?: boolean;
  /** Logs uses of files for `readFileUses`: all, or only changes and the programs that start. */
  logsUses?: 'all' | 'changes';
  /** With `logsUses`, the file that is read in place of `/proc/cpuinfo`. */
  cpuinfo?: string;
  /** Kills the command before it changes anything outside this folder, which must be a real path. */
  confinedTo?: string;
  /** With `confinedTo`, it may also change this folder, and the log says how to undo that. */
  restoredFolder?: string;
  /** Logs the libraries that host programs load, among the `hostPrograms`. */
  logsLibraries?: boolean;
  /** With `confinedTo`, new files may still be made directly in these folders. */
  temporaryFolder?: string[];
  /**
   * The `replacement` command runs instead of the `replacedStart`th guest whose words start with this
   * text. Those are its program and arguments, each with a NUL after it, and then one more NUL.
   */
  replacedWords?: string;
  replacedStart?: number;
  replacement?: string[];
}

/** A program that is not a guest, or a library that such a program has loaded. */
export interface HostProgram {
  file: string;
  /** Its first bytes, in the form of `GuestRules.signature`. */
  signature: string;
  cwd: string;
  /** It was named by a path from `cwd`, as a project names its own programs. */
  isRelative: boolean;
  /** Its command line if it is clang, and otherwise empty. */
  clangWords: string[];
}

/** One start of a guest. */
export interface TracedGuest {
  pid: number;
  parent: number;
  program: string;
  cwd: string;
  /** What standard input led to, such as a file's path or `pipe:[1234]`. */
  input: string;
  argv: string[];
  env: string[];
  isRunning: boolean;
  exitCode?: number;
  /** Where its standard output led, if that was not the command's, and how much was there already. */
  redirection?: { target: string; offset: number };
  /** The signal that killed it. */
  signal?: string;
  coreFile?: string;
}

export interface Trace {
  guests: TracedGuest[];
  hostPrograms: HostProgram[];
  /** A process kept the tracer from reading it, so a guest that it started could not run. */
  hasUnreadable?: boolean;
  /** What a confined command was about to do when it was killed, such as `change /etc/hosts`. */
  forbidden?: string;
  /** What a confined command has changed, in order, each with a copy of it if it was there before. */
  changes: { file: string; copy: string | undefined }[];
  /** The signals that `diverts` replaced, in order, each with the thread that it was for. */
  diverted: { tid: number; signal: string }[];
  /** How the command ended, with `supervises` or if it did not start. */
  ending?: ProcessEnding;
  /** Why the system did not allow tracing. */
  refusal?: string;
}

/**
 * Returns a command that runs `command` with its guests under the emulator. Start it with an empty
 * environment. It writes to `log`, and to other files whose names start the same.
 */
export function tracedCommand(
  command: string[],
  { signature, folders, emulator, argv0Option, processor, diverts }: GuestRules,
  { env, ...options }: TraceOptions,
  log: string,
): string[] {
  const fields = {
    ...options,
    host: process.arch,
    log,
    signature,
    folder: folders,
    emulator,
    argv0Option,
    machine: processor,
    diverts,
    env: env.map((pair) => pair.join('=')),
    command,
  };
  const pairs = Object.entries(fields).flatMap(([key, value]) =>
    [value || []].flat<unknown[], 1>().flatMap((item) => [key, String(item)]),
  );
  writeFileSync(log, '');
  // The request is a file, since other users could read the environment from a command line.
  writeFileSync(`${log}.request`, encodeRequest(pairs));
  return [requirePerl(), packagePath('runner/host/process/tracer.pl'), `${log}.request`];
}

/** The tracer's log of a program that was started with this folder. */
export const traceLogOf = (folder: string): string => `${folder}.trace`;

export function readTrace(log: string): Trace {
  const trace: Trace = { guests: [], hostPrograms: [], diverted: [], changes: [] };
  const hostPrograms = new Map<string, HostProgram>();
  const running = new Map<string, TracedGuest>();
  const end = (pid: string): TracedGuest | undefined => {
    const guest = running.get(pid);
    running.delete(pid);
    return guest && Object.assign(guest, { isRunning: false });
  };
  for (const record of splitByLength(readFileSync(log))) {
    const [kind, subject = '', ...words] = splitByLength(record).map(String);
    if (kind === 'ended') trace.ending ??= endingOf(Number(subject));
    else if (kind === 'unstarted') trace.ending = { kind: 'not-started', reason: subject };
    else if (kind === 'untraced') trace.refusal = subject;
    else if (kind === 'diverted')
      trace.diverted.push({ tid: Number(subject), signal: signalNameOf(Number(words[0])) });
    else if (kind === 'signal') noteDeath(end(subject), words, trace.guests);
    else if (kind === 'gone') noteExit(end(subject), endingOf(Number(words[0])));
    else if (kind === 'redirected')
      Object.assign(running.get(subject) ?? {}, {
        redirection: { target: words[0], offset: Number(words[1]) },
      });
    else if (kind === 'unreadable') trace.hasUnreadable = true;
    else if (kind === 'forbidden') trace.forbidden ??= subject;
    else if (kind === 'changed') trace.changes.push({ file: subject, copy: words[0] || undefined });
    else if (kind !== 'library') end(subject);
    if (kind === 'host' || kind === 'library') {
      const [file = '', signature = '', cwd = '', relative, ...clangWords] = words;
      hostPrograms.set(words.join('\0'), {
        file,
        signature,
        cwd,
        isRelative: Boolean(relative),
        clangWords,
      });
    }
    if (kind !== 'guest') continue;
    const [parent, program = '', cwd = '', input = '', count, ...rest] = words;
    const argv = rest.splice(0, Number(count));
    const guest = {
      pid: Number(subject),
      parent: Number(parent),
      program,
      cwd,
      input,
      argv,
      env: rest,
      isRunning: true,
    };
    running.set(subject, guest);
    trace.guests.push(guest);
  }
  return { ...trace, hostPrograms: [...hostPrograms.values()] };
}

function noteExit(guest: TracedGuest | undefined, ending: ProcessEnding): void {
  if (guest && ending.kind === 'exited') guest.exitCode = ending.code;
}

function noteDeath(
  guest: TracedGuest | undefined,
  [number, core]: string[],
  all: TracedGuest[],
): void {
  if (!guest) return;
  // Only the latest core is kept.
  if (core) for (const other of all) other.coreFile = undefined;
  Object.assign(guest, { signal: signalNameOf(Number(number)), coreFile: core || undefined });
}

/** Throws if the command was not run because the system does not allow tracing. */
export function requireTracing({ refusal }: Trace): void {
  if (refusal === undefined) return;
  throw new UserError(
    `a project's foreign programs are started with ptrace, which fails here (${refusal}). Run kit-rt outside any debugger or strace, on x86-64 or AArch64, and where ptrace is allowed.`,
  );
}
