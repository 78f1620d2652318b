import { readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import type { StubSession } from './stub/session.ts';

/** A thread of qemu. All but one or two helpers are the guest's, with the same id. */
export interface HostThread {
  tid: number;
  isRunning: boolean;
  /** A signal that it would take now. */
  interrupt: number | undefined;
}

/**
 * Cases have little use for SIGXCPU. The first real-time signals stand for the two that glibc
 * keeps to itself, which reach a hosted case even when it blocks all that it can.
 */
const INTERRUPTS = [constants.signals.SIGXCPU, 34, 35, 36, 37];

/** qemu's acknowledgements allow for no more. */
const MAX_FROZEN = 128;
/** Each thread in the stub slows it down, and one that sleeps is likely to stay as it is. */
const MAX_FROZEN_ASLEEP = 16;
const FREEZE_ROUNDS = 6;
const STOP_MS = 1000;

/** Empty for a thread that has ended. */
function readTask(pid: number, tid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/task/${tid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

/** Asking the stub instead would crash qemu while several threads are stopped in it. */
export function tidsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map(Number);
  } catch {
    return [];
  }
}

/** `signals` are tried in order for each thread's `interrupt`. */
export function hostThreads(pid: number, signals = INTERRUPTS): HostThread[] {
  return tidsOf(pid).map((tid) => {
    const status = readTask(pid, tid, 'status');
    const field = (name: string): string =>
      new RegExp(`^${name}:\\s(\\w+)`, 'm').exec(status)?.[1] ?? '0';
    const open =
      field('State') === 'Z'
        ? 0n
        : BigInt(`0x${field('SigCgt')}`) & ~BigInt(`0x${field('SigBlk')}`);
    const interrupt = signals.find((signal) => (open >> BigInt(signal - 1)) & 1n);
    return { tid, isRunning: field('State') === 'R', interrupt };
  });
}

/** Linux gives a signal that is sent to a thread's id to that thread, if it can take it. */
export function interrupt({ tid, interrupt: signal }: HostThread): boolean {
  try {
    return signal !== undefined && process.kill(tid, signal);
  } catch {
    return false;
  }
}

/** Stops one thread after another in the stub, the running ones first. */
export async function freeze({ stub, pid }: StubSession): Promise<void> {
  const tried = new Set<number>();
  for (let round = 0; round < FREEZE_ROUNDS && !stub.failure; round++) {
    const free = hostThreads(pid).filter(({ tid }) => !stub.held.has(tid) && !tried.has(tid));
    const before = tried.size;
    for (const thread of free.toSorted((a, b) => Number(b.isRunning) - Number(a.isRunning))) {
      if (stub.held.size >= (thread.isRunning ? MAX_FROZEN : MAX_FROZEN_ASLEEP)) break;
      stub.events.clear();
      if (stub.held.has(thread.tid) || !interrupt(thread)) continue;
      tried.add(thread.tid);
      await stub.events.take(STOP_MS);
    }
    if (tried.size > before) continue;
    if (!free.some((thread) => thread.isRunning)) return;
    // qemu blocks all signals for a moment now and then, such as on its way to a stop.
    await stub.events.take(20);
  }
}

/**
 * While every thread waits on a futex with no time limit, a text that stays the same until one of
 * them wakes. Otherwise undefined.
 */
export function deadlockMark(pid: number): string | undefined {
  const marks = tidsOf(pid).map((tid) => {
    const timeLimit = readTask(pid, tid, 'syscall').split(' ')[4];
    if (timeLimit !== '0x0' || !readTask(pid, tid, 'wchan').includes('futex')) return undefined;
    return /^voluntary_ctxt_switches.*/m.exec(readTask(pid, tid, 'status'))?.[0];
  });
  return marks.length > 0 && marks.every(Boolean) ? marks.join() : undefined;
}
