import { readlinkSync } from 'node:fs';
import { constants } from 'node:os';
import { namesIn } from '../host/files/files.ts';
import { readProcessFile } from '../host/process/proc-files.ts';
import { unlessThrown } from '../model/errors.ts';

/**
 * A thread of the qemu process. Apart from one or two that qemu uses itself, each runs the guest
 * thread with the same id.
 */
export interface HostThread {
  tid: number;
  isRunning: boolean;
  /** A signal that the thread currently catches and does not block, if there is one. */
  usableSignal: number | undefined;
}

const { SIGXCPU, SIGQUIT, SIGTRAP, SIGSEGV } = constants.signals;
/**
 * The signals that can be used to stop a thread, best first. Cases rarely use SIGXCPU, but since
 * version 8.2 qemu catches only the signals that dump core or that the guest handles. The numbers
 * are real-time signals. Some of them map to the two that glibc reserves for itself, and lets no
 * case block. qemu 10 keeps 34 for itself, and SIGFPE or SIGILL could crash its own threads.
 */
const INTERRUPTS = [SIGXCPU, SIGQUIT, SIGTRAP, 37, 36, 35];

const readTask = (pid: number, tid: number, file: string): string =>
  readProcessFile(pid, `task/${tid}/${file}`);

/**
 * Lists a process's thread ids from /proc. Asking the gdb stub instead would crash qemu while
 * several threads are stopped.
 */
export const tidsOf = (pid: number): number[] => namesIn(`/proc/${pid}/task`).map(Number);

/** Gives a function that looks up the fields of a thread's status file. A missing field is 0. */
function statusOf(pid: number, tid: number): (name: string) => string {
  const status = readTask(pid, tid, 'status');
  return (name) => new RegExp(`^${name}:\\s(\\w+)`, 'm').exec(status)?.[1] ?? '0';
}

const hasSignal = (set: bigint, signal: number): boolean => ((set >> BigInt(signal - 1)) & 1n) > 0n;

/** Describes a thread of qemu. Its `usableSignal` is the first of `signals` that it can receive. */
export function hostThread(pid: number, tid: number, signals = INTERRUPTS): HostThread {
  const field = statusOf(pid, tid);
  const receivable =
    field('State') === 'Z' ? 0n : BigInt(`0x${field('SigCgt')}`) & ~BigInt(`0x${field('SigBlk')}`);
  const usableSignal = signals.find((signal) => hasSignal(receivable, signal));
  return { tid, isRunning: field('State') === 'R', usableSignal };
}

export const hostThreads = (pid: number, signals?: number[]): HostThread[] =>
  tidsOf(pid).map((tid) => hostThread(pid, tid, signals));

/**
 * Sends a thread its `usableSignal` signal, and returns whether that worked. Linux delivers a signal
 * sent to a thread's id to that very thread, if the thread can receive it.
 */
export const interruptThread = ({ tid, usableSignal: signal }: HostThread): boolean =>
  unlessThrown(() => signal !== undefined && process.kill(tid, signal)) ?? false;

/**
 * Whether a thread is waiting in the gdb stub. Such a thread reads a socket with SIGSEGV blocked,
 * which qemu never blocks for a guest's own read.
 */
export function isInStub(pid: number, tid: number): boolean {
  if (!hasSignal(BigInt(`0x${statusOf(pid, tid)('SigBlk')}`), SIGSEGV)) return false;
  const descriptor = Number(readTask(pid, tid, 'syscall').split(' ')[1]);
  const target = unlessThrown(() => readlinkSync(`/proc/${pid}/fd/${descriptor}`)) ?? '';
  return target.startsWith('socket:');
}

export const hasThreadInStub = (pid: number): boolean =>
  tidsOf(pid).some((tid) => isInStub(pid, tid));

/**
 * If every thread is waiting on a futex with no time limit, returns a string that stays the same
 * until one of them wakes. Otherwise returns undefined.
 */
export function blockedStateOf(pid: number): string | undefined {
  const marks = tidsOf(pid).map((tid) => {
    const timeLimit = readTask(pid, tid, 'syscall').split(' ')[4];
    if (timeLimit !== '0x0' || !readTask(pid, tid, 'wchan').includes('futex')) return undefined;
    return /^voluntary_ctxt_switches.*/m.exec(readTask(pid, tid, 'status'))?.[0];
  });
  return marks.length > 0 && marks.every(Boolean) ? marks.join() : undefined;
}
