import { readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import type { StubSession } from './gdb/session.ts';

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

/**
 * The signals that can be used to stop a thread, best first. Cases rarely use SIGXCPU. The first
 * real-time signals map to the two that glibc reserves for itself, which reach a hosted case even
 * when it blocks every signal that it can.
 */
const INTERRUPTS = [constants.signals.SIGXCPU, 34, 35, 36, 37];

/** Each stopped thread needs an acknowledgement with every request, and only so many fit. */
const MAX_FROZEN = 128;
/**
 * Fewer sleeping threads are stopped. Each stopped thread slows the stub down, and a sleeping
 * thread's stack is unlikely to change anyway.
 */
const MAX_FROZEN_ASLEEP = 16;
const FREEZE_ROUNDS = 6;
const STOP_MS = 1000;

/** Reads one of a thread's files in /proc. Returns an empty string if the thread has ended. */
function readTask(pid: number, tid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/task/${tid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

/**
 * Lists a process's thread ids from /proc. Asking the gdb stub instead would crash qemu while
 * several threads are stopped.
 */
export function tidsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map(Number);
  } catch {
    return [];
  }
}

/** Lists qemu's threads. Each one's `usableSignal` is the first of `signals` that it can receive. */
export function hostThreads(pid: number, signals = INTERRUPTS): HostThread[] {
  return tidsOf(pid).map((tid) => {
    const status = readTask(pid, tid, 'status');
    const field = (name: string): string =>
      new RegExp(`^${name}:\\s(\\w+)`, 'm').exec(status)?.[1] ?? '0';
    const receivable =
      field('State') === 'Z'
        ? 0n
        : BigInt(`0x${field('SigCgt')}`) & ~BigInt(`0x${field('SigBlk')}`);
    const usableSignal = signals.find((signal) => (receivable >> BigInt(signal - 1)) & 1n);
    return { tid, isRunning: field('State') === 'R', usableSignal };
  });
}

/**
 * Sends a thread its `usableSignal` signal, and returns whether that worked. Linux delivers a signal
 * sent to a thread's id to that very thread, if the thread can receive it.
 */
export function interruptThread({ tid, usableSignal: signal }: HostThread): boolean {
  try {
    return signal !== undefined && process.kill(tid, signal);
  } catch {
    return false;
  }
}

/** Stops the guest's threads in the gdb stub one by one, starting with those that are running. */
export async function freeze({ stub, pid }: StubSession): Promise<void> {
  const tried = new Set<number>();
  for (let round = 0; round < FREEZE_ROUNDS && !stub.failure; round++) {
    const free = hostThreads(pid).filter(({ tid }) => !stub.held.has(tid) && !tried.has(tid));
    const before = tried.size;
    for (const thread of free.toSorted((a, b) => Number(b.isRunning) - Number(a.isRunning))) {
      if (stub.held.size >= (thread.isRunning ? MAX_FROZEN : MAX_FROZEN_ASLEEP)) break;
      stub.events.clear();
      if (stub.held.has(thread.tid) || !interruptThread(thread)) continue;
      tried.add(thread.tid);
      await stub.events.take(STOP_MS);
    }
    if (tried.size > before) continue;
    if (!free.some((thread) => thread.isRunning)) return;
    // qemu sometimes blocks all signals briefly, such as just before a stop, so wait and retry.
    await stub.events.take(20);
  }
}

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
