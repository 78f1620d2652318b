import { machine as hostProcessor } from 'node:os';
import path from 'node:path';
import { LIBC_KINDS, libcKindOf, type LibcKind } from '../../binary/libc-kind.ts';
import { readBytes, readStart, realPathOf, statOf } from '../../host/files/files.ts';
import type { ProcessEnding } from '../../host/process/ending.ts';
import type { GuestRules, TracedGuest } from '../../host/process/tracer.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { hasMusl, processorName, type Tuple } from '../../model/tuple.ts';
import type { Culprit, Executor, Launch } from '../executor.ts';
import { emulatorFor } from '../start.ts';

export const LARGEST_INPUT = 16 * 2 ** 20;

export const ELF_MAGIC = '7f454c46';

let hostSignature: string | undefined;

/** The bytes of an ELF header that say which processor the file is for; see `GuestRules`. */
export function signatureOfFile(file: string): string {
  const head = readStart(file, 20);
  return head.toString('hex', 0, 6) + head.toString('hex', 18, 20);
}

export const isHostSignature = (signature: string): boolean =>
  signature === (hostSignature ??= signatureOfFile(process.execPath));

export function signatureOfTuple({ elfMachine, traits }: Tuple): string | undefined {
  if (elfMachine === undefined) return undefined;
  const isBig = traits.includes('big-endian');
  const machine = Buffer.alloc(2);
  machine[isBig ? 'writeUInt16BE' : 'writeUInt16LE'](elfMachine);
  const [width, order] = [traits.includes('64bit') ? 2 : 1, isBig ? 2 : 1];
  return `${ELF_MAGIC}0${width}0${order}${machine.toString('hex')}`;
}

/** Tuples for one processor may differ in their C library. A user's tuple for Arm may pass floats either way. */
function unfitLibcsOf(tuple: Tuple): readonly LibcKind[] {
  if (hasMusl(tuple) || tuple.board) return LIBC_KINDS;
  if (tuple.name !== tuple.base || !tuple.gnuTriple.includes('eabi')) return [];
  return [tuple.gnuTriple.endsWith('hf') ? 'glibc-soft' : 'glibc-hard'];
}

/** Whether the file was built for the tuple's processor and C library. */
export function isBuiltFor(tuple: Tuple, file: string): boolean {
  if (signatureOfFile(file) !== signatureOfTuple(tuple)) return false;
  const unfit = unfitLibcsOf(tuple);
  const kind = unfit.length > 0 ? unlessThrown(() => libcKindOf(readBytes(file))) : undefined;
  return !kind || !unfit.includes(kind);
}

/**
 * Says which programs are the tuple's. Where the tuple is the host's own processor, only those in
 * `ownFolders` and its fetched sysroot are, so that the host's shell and tools run as usual.
 */
export function guestRulesOf(
  tuple: Tuple,
  executor: Executor,
  ownFolders: string[],
  cpu: string | undefined,
  options: string[] = [],
): GuestRules {
  const signature = signatureOfTuple(tuple);
  if (signature === undefined)
    throw new UserError(`toolchains/${tuple.base}.json has no "elfMachine". Add it.`);
  const sysroot = tuple.packages ? [realPathOf(tuple.packages.root) ?? tuple.packages.root] : [];
  return {
    signature,
    unfitLibcs: unfitLibcsOf(tuple),
    mendsTraps: executor.mendsTraps,
    guestFolders: isHostSignature(signature) ? [...ownFolders, ...sysroot] : [''],
    emulator: executor.whyNoGuests
      ? ['/bin/sh', '-c', 'echo "kit-rt: $0" >&2; exit 126', executor.whyNoGuests]
      : [...emulatorFor(executor, cpu), ...options],
    argv0Option: executor.argv0Option,
    processor: processorName(tuple) === hostProcessor() ? undefined : processorName(tuple),
  };
}

/**
 * The signature of the programs that may run outside the emulator. With packages there is none, since
 * such a program would load the host's libraries even on the tuple's own processor.
 */
export const harmlessSignatureOf = ({ packages }: Tuple, { signature }: GuestRules): string =>
  packages ? '' : signature;

/** Describes how to start one guest alone, as the command in `launch` started it. */
export function launchOfGuest(guest: TracedGuest, launch: Launch): Launch {
  const [argv0, ...args] = guest.argv;
  const input = path.isAbsolute(guest.input) ? statOf(guest.input) : undefined;
  return {
    ...launch,
    program: guest.program,
    argv0,
    args,
    cwd: guest.cwd,
    env: guest.env.map((pair) => [pair.split('=', 1)[0] ?? '', pair.slice(pair.indexOf('=') + 1)]),
    stdin: input?.isFile() && input.size <= LARGEST_INPUT ? readBytes(guest.input) : undefined,
  };
}

/** A program gets these when another has finished with it, so they are not crashes. */
export const REQUESTS_TO_END = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGPIPE'];

/** Picks the guest whose hang or crash most likely explains how a command ended. */
export function culpritOf(
  guests: TracedGuest[],
  hung: TracedGuest | undefined,
  launch: Launch,
  ending: ProcessEnding,
): (Culprit & { pid: number }) | undefined {
  if (hung)
    return {
      launch: launchOfGuest(hung, launch),
      ending: { kind: 'timed-out' },
      pid: hung.pid,
      coreFile: hung.coreFile,
    };
  const commandSignal = ending.kind === 'signalled' ? ending.signal : undefined;
  const guest = guests.findLast(({ signal }) =>
    commandSignal ? signal === commandSignal : signal && !REQUESTS_TO_END.includes(signal),
  );
  if (!guest?.signal) return undefined;
  // A program that starts itself again and outlives that copy is running a death test.
  const isDeathTest = guests.some(
    (other) => other.pid === guest.parent && other.program === guest.program && !other.signal,
  );
  if (isDeathTest) return undefined;
  const { pid, signal, coreFile } = guest;
  return {
    launch: launchOfGuest(guest, launch),
    ending: { kind: 'signalled', signal },
    pid,
    coreFile,
  };
}
