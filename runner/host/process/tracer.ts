// Says how a command is to be traced, and reads the log that the supervisor's tracer writes.
import { UserError } from '../../model/errors.ts';
import { isFile, readBytes } from '../files/files.ts';
import { isInside } from '../files/paths.ts';
import { endingOf, signalNameOf, type ProcessEnding } from './ending.ts';
import { forEachMessage, wordsIn } from './messages.ts';
import { TRACE_ENTRIES, type Command } from './protocol.ts';

/** Which programs are guests, and how to start one. `COMMAND_FIELDS` explains each field. */
export type GuestRules = Required<Pick<Command, 'signature' | 'guestFolders' | 'emulator'>> &
  Pick<Command, 'unfitLibcs' | 'argv0Option' | 'processor' | 'diverts' | 'mendsTraps'>;

/** Where a command may not write. */
export type WriteLimits = Pick<Command, 'readOnlyFolders' | 'writableFolders'>;

export function isReadOnly(
  { readOnlyFolders, writableFolders }: WriteLimits,
  file: string,
): boolean {
  const depthIn = (folders: readonly string[] = []): number =>
    Math.max(0, ...folders.map((one) => (isInside(one, file) ? one.length : 0)));
  return depthIn(readOnlyFolders) > depthIn(writableFolders);
}

/** With these rules no program is a guest, and every program starts as it would untraced. */
export const NO_GUESTS: GuestRules = {
  signature: '',
  guestFolders: [],
  emulator: [],
};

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
  /** How the command ended, if it ran on kit-rt's own streams. */
  ending?: ProcessEnding;
  /** Why the system did not allow tracing. */
  refusal?: string;
}

/** The tracer's log of a program that was started with this folder. */
export const traceLogOf = (folder: string): string => `${folder}.trace`;

/** A command that was cancelled before its start has no log. */
export const readLog = (log: string): Buffer => (isFile(log) ? readBytes(log) : Buffer.alloc(0));

export function readTrace(log: string): Trace {
  const trace: Trace = { guests: [], hostPrograms: [], diverted: [], changes: [] };
  const hostPrograms = new Map<string, HostProgram>();
  const running = new Map<number, TracedGuest>();
  const end = (pid: number): TracedGuest | undefined => {
    const guest = running.get(pid);
    running.delete(pid);
    return guest && Object.assign(guest, { isRunning: false });
  };
  forEachMessage(readLog(log), TRACE_ENTRIES, ({ kind, number: pid, bytes }) => {
    const words = wordsIn(bytes);
    const [first = '', second] = words;
    if (kind === 'guest' || kind === 'host') end(pid);
    switch (kind) {
      case 'guest':
        running.set(pid, guestIn(pid, words));
        return trace.guests.push(running.get(pid) as TracedGuest);
      case 'host':
      case 'library':
        return hostPrograms.set(words.join('\0'), hostProgramIn(words));
      case 'redirected':
        return Object.assign(running.get(pid) ?? {}, {
          redirection: { target: first, offset: Number(second) },
        });
      case 'signal':
        return noteDeath(end(pid), words, trace.guests);
      case 'exited':
        return noteExit(end(pid), endingOf(Number(first)));
      case 'diverted':
        return trace.diverted.push({ tid: pid, signal: signalNameOf(Number(first)) });
      case 'unreadable':
        return (trace.hasUnreadable = true);
      case 'forbidden':
        return (trace.forbidden ??= first);
      case 'changed':
        return trace.changes.push({ file: first, copy: second || undefined });
      case 'untraced':
        return (trace.refusal = first);
      case 'ended':
        return (trace.ending ??= endingOf(Number(first)));
      case 'unstarted':
        return (trace.ending = { kind: 'not-started', reason: first });
    }
  });
  return { ...trace, hostPrograms: [...hostPrograms.values()] };
}

function guestIn(pid: number, words: string[]): TracedGuest {
  const [parent, program = '', cwd = '', input = '', count, ...env] = words;
  const argv = env.splice(0, Number(count));
  return { pid, parent: Number(parent), program, cwd, input, argv, env, isRunning: true };
}

function hostProgramIn(words: string[]): HostProgram {
  const [file = '', signature = '', cwd = '', relative, ...clangWords] = words;
  return { file, signature, cwd, isRelative: Boolean(relative), clangWords };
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
