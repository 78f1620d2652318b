import { now } from '../../../host/process/clock.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import type { CrashOrHang } from '../../../model/outcome.ts';
import type { WorkerPool } from '../../../host/worker-pool.ts';
import type { WalkSubject } from '../../../unwind/tasks.ts';
import type { WalkedProcess, WalkedThread } from '../../../unwind/walked-process.ts';
import type { Launch } from '../../executor.ts';
import { blockedStateOf, hasThreadInStub, tidsOf } from '../../threads.ts';
import { mayGoUncaught, numbersOf } from '../../uncaught-signals.ts';
import { StubError } from '../gdb/connection.ts';
import { freeze } from '../gdb/freeze.ts';
import { describeEnd, isSameSignal } from '../gdb/gdb-signals.ts';
import {
  CannotAttach,
  DYING_MS,
  endingWithin,
  withStubSession,
  type StubOptions,
  type StubSession,
} from '../gdb/session.ts';
import { readLiveLinkMap, readLiveUnflushed, walkLive } from './live.ts';

/** The second run ended differently from the first. The message completes "a second run ...". */
export class SecondRunDiffered extends Error {}

/**
 * The threads were frozen at a signal that turned out to have a handler. Freezing cannot be undone,
 * so the run must be repeated without it.
 */
class FrozeTooSoon extends Error {}

/** The case hung, and none of its threads could be stopped with a signal. */
class Unstoppable extends Error {}

const ATTEMPTS = 3;
const WATCH_MS = 100;
/** This many checks in a row must find every thread blocked before it counts as a deadlock. */
const DEADLOCK_WATCHES = 3;

interface SecondRun {
  launch: Launch;
  ending: CrashOrHang;
  subject: WalkSubject;
  pool: WorkerPool;
}

/** Runs the case again under the gdb stub, and walks its threads when it crashes or hangs again. */
export async function walkSecondRun(workspace: Workspace, job: SecondRun): Promise<WalkedProcess> {
  const { ending } = job;
  const isUncaught = ending.kind === 'signalled' && mayGoUncaught(ending.signal);
  const options = { diverts: isUncaught ? numbersOf(ending.signal) : undefined };
  let mayFreeze = true;
  for (let attempt = 1; ; attempt++) {
    try {
      return await runAgain(
        workspace,
        job.launch,
        (session) => runUntilSameEnding(session, job, mayFreeze),
        options,
      );
    } catch (error) {
      if (error instanceof Unstoppable) return walkAttached(workspace, job);
      if (error instanceof FrozeTooSoon) mayFreeze = false;
      // Threads that crash at the same instant can bring the stub down, so a crash is retried. A
      // hang would take too long to retry.
      else if (!(error instanceof StubError) || ending.kind === 'timed-out') throw error;
      else if (attempt >= ATTEMPTS) throw error;
    }
  }
}

/** Runs the case under the stub, and notes how much of its output came before the unflushed part. */
async function runAgain(
  workspace: Workspace,
  launch: Launch,
  read: (session: StubSession) => Promise<WalkedProcess>,
  options: StubOptions,
): Promise<WalkedProcess> {
  const [{ unflushed, ...walked }, child] = await withStubSession(
    workspace,
    launch,
    async (session) => [await read(session), session.child] as const,
    options,
  );
  const { stdout } = await child.finished;
  return { ...walked, unflushed: unflushed && { ...unflushed, offset: stdout.size } };
}

/** Runs a hanging case once more, and connects to it only at its deadline. */
async function walkAttached(workspace: Workspace, job: SecondRun): Promise<WalkedProcess> {
  const read = (session: StubSession): Promise<WalkedProcess> =>
    readThreads(session, job, undefined);
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    try {
      const walked = await runAgain(workspace, job.launch, read, {
        attachAfterMs: job.launch.timeoutMs,
      });
      return { ...walked, threads: walked.threads.map((one) => ({ ...one, isStopped: true })) };
    } catch (error) {
      if (error instanceof CannotAttach) break;
      // On a busy machine, qemu sometimes never answers a debugger that connects this late.
      if (!(error instanceof StubError)) throw error;
    }
  }
  throw new SecondRunDiffered('hung with every signal blocked, and could not be stopped');
}

async function runUntilSameEnding(
  session: StubSession,
  job: SecondRun,
  mayFreeze: boolean,
): Promise<WalkedProcess> {
  const { stub, pid } = session;
  const { ending } = job;
  const isTheSignal = (signal: number): boolean =>
    ending.kind === 'signalled' && isSameSignal(signal, ending.signal);
  const hasHung = watchForHang(pid, job.launch.timeoutMs, ending.kind === 'timed-out');
  let capture: WalkedProcess | undefined;
  let lastSignal: number | undefined;
  let wasInStub = false;
  stub.resume();
  for (;;) {
    const isLate = hasHung();
    // Reading a deep stack can use up the timeout, so allow extra time for the case to die.
    const event = await stub.events.take(!isLate ? WATCH_MS : capture ? DYING_MS : 0);
    if (event?.kind === 'killed' && isTheSignal(event.signal) && capture) return capture;
    if (event && event.kind !== 'stopped') throw new SecondRunDiffered(describeEnd(event));
    if (stub.failure) throw await whyStubIsGone(session, stub.failure, ending);
    // The tracer diverts only a signal that would have killed the case.
    if (event && session.diverted().some(({ tid }) => tid === event.tid)) {
      await freeze(session, job.subject.machine);
      return readThreads(session, job, event.tid);
    }
    if (isLate) break;
    if (event && isTheSignal(event.signal)) {
      if (mayFreeze) await freeze(session, job.subject.machine);
      capture = await readThreads(session, job, event.tid);
      if (mayFreeze && stub.held.size > 1) return confirmFatal(session, event.signal, capture);
    }

    // If two threads stop at the same instant, one of them can read both orders to resume, and
    // since version 8.1 qemu may not even report the second stop. The other is then left waiting.
    const isInStub = !event && hasThreadInStub(pid);
    const isStranded: boolean = wasInStub && isInStub;
    wasInStub = isInStub && !isStranded;
    lastSignal = event?.signal ?? lastSignal;
    if (event || isStranded) stub.resume(lastSignal);
  }
  if (ending.kind === 'signalled') throw new SecondRunDiffered('hung');
  await freeze(session, job.subject.machine);
  if (stub.held.size === 0) throw new Unstoppable();
  return readThreads(session, job, undefined);
}

async function whyStubIsGone(
  { child }: StubSession,
  failure: string,
  expected: CrashOrHang,
): Promise<Error> {
  const ending = await endingWithin(child, DYING_MS);
  if (ending?.kind !== 'signalled' || !mayGoUncaught(ending.signal)) return new StubError(failure);
  return expected.kind === 'signalled' && expected.signal === ending.signal
    ? new Error(`this qemu lets ${ending.signal} end a program without stopping it for a debugger`)
    : new SecondRunDiffered(`was killed by ${ending.signal}`);
}

async function confirmFatal(
  { stub }: StubSession,
  signal: number,
  capture: WalkedProcess,
): Promise<WalkedProcess> {
  stub.resume(signal);
  for (let event; (event = await stub.events.take(DYING_MS));) {
    if (event.kind === 'killed' && event.signal === signal) return capture;
  }
  throw new FrozeTooSoon();
}

function watchForHang(pid: number, timeoutMs: number, mayStopEarly: boolean): () => boolean {
  const deadline = now() + timeoutMs;
  let [lastMark, since]: [string | undefined, number] = [undefined, 0];
  return () => {
    const [mark, time] = [mayStopEarly ? blockedStateOf(pid) : undefined, now()];
    if (mark === undefined || mark !== lastMark) [lastMark, since] = [mark, time];
    return time >= deadline || time - since >= DEADLOCK_WATCHES * WATCH_MS;
  };
}

async function readThreads(
  session: StubSession,
  job: SecondRun,
  crashed: number | undefined,
): Promise<WalkedProcess> {
  const threads: WalkedThread[] = [];
  const subject = { ...job.subject, linkMap: await readLiveLinkMap(session, job.subject.program) };
  for (const tid of new Set([crashed ?? [], tidsOf(session.pid)].flat())) {
    const isStopped = session.stub.held.has(tid);
    const walk = await walkLive(session, { tid, isCrashed: tid === crashed }, subject, job.pool);
    if (walk) threads.push({ tid, walk, isStopped });
  }
  return {
    pid: session.pid,
    threads,
    unflushed: await readLiveUnflushed(session, subject, job.pool),
  };
}
