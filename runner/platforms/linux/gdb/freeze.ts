import { now } from '../../../host/process/clock.ts';
import type { Machine } from '../../../model/machine.ts';
import { hostThread, hostThreads, interruptThread, isInStub } from '../../threads.ts';
import { needsLongRequests } from './queries.ts';
import type { StubSession } from './session.ts';

/** Each stopped thread needs an acknowledgement with every request, and only so many fit. */
const MAX_FROZEN = 128;
/**
 * Fewer sleeping threads are stopped. Each stopped thread slows the stub down, and a sleeping
 * thread's stack is unlikely to change anyway.
 */
const MAX_FROZEN_ASLEEP = 16;
/** Each round finds the threads that were started during the one before. */
const FREEZE_ROUNDS = 6;
const STOP_MS = 1000;
/** qemu sometimes blocks all signals for this long at most, such as just before a stop. */
const BLOCKED_MS = 200;

/** Stops the guest's threads in the gdb stub one by one, starting with those that are running. */
export async function freeze(session: StubSession, machine: Machine): Promise<void> {
  const { stub, pid } = session;
  const tried = new Set<number>();
  for (let round = 0; round < FREEZE_ROUNDS; round++) {
    const before = tried.size;
    const free = hostThreads(pid).filter(({ tid }) => !tried.has(tid));
    for (const thread of free.toSorted((a, b) => Number(b.isRunning) - Number(a.isRunning))) {
      if (stub.held.size >= (thread.isRunning ? MAX_FROZEN : MAX_FROZEN_ASLEEP)) break;
      if (stub.held.size === 1 && (await needsLongRequests(stub, machine))) return;
      tried.add(thread.tid);
      await stopThread(session, thread.tid);
    }
    if (tried.size === before) return;
  }
}

/**
 * Waits for this very thread to stop, since a late stop would change the thread that the stub has
 * selected. qemu does not report every stop, so the kernel is asked too.
 */
async function stopThread({ stub, pid }: StubSession, tid: number): Promise<void> {
  const startedAt = now();
  for (let isSignalled = false; !stub.held.has(tid) && !stub.failure; await stub.events.take(5)) {
    if (isInStub(pid, tid)) return stub.noteStop(tid);
    const thread = hostThread(pid, tid);
    isSignalled ||= interruptThread(thread);
    if (!isSignalled && !thread.isRunning) return;
    if (now() - startedAt > (isSignalled ? STOP_MS : BLOCKED_MS)) return;
  }
}
