import { readdirSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFolder } from '../../host/files/files.ts';
import { sendSignal } from '../../host/process/child.ts';
import { now } from '../../host/process/clock.ts';
import type { ProcessEnding } from '../../host/process/ending.ts';
import { readTrace, type Trace, type TracedGuest } from '../../host/process/tracer.ts';
import type { Launch } from '../executor.ts';
import { CORE_WAIT_MS } from '../linux/cores.ts';
import { hostThreads } from '../threads.ts';
import { culpritOf } from './guests.ts';

export interface TracedEnding {
  ending: ProcessEnding;
  trace: Trace;
  culprit: ReturnType<typeof culpritOf>;
}

/**
 * Reads how a traced command ended. `seen` is the ending of the process that kit-rt started, which
 * may only have waited for the command. `hung` is the guest that held it up.
 */
export function readTracedEnding(
  log: string,
  launch: Launch,
  seen: ProcessEnding,
  hung: TracedGuest | undefined,
): TracedEnding {
  const trace = readTrace(log);
  const wasKilled = seen.kind === 'cancelled' || seen.kind === 'timed-out';
  if (wasKilled) removeUnfinishedCores(trace.guests);
  const ending = (!wasKilled && trace.ending) || seen;
  return { ending, trace, culprit: culpritOf(trace.guests, hung, launch, ending) };
}

/**
 * Picks the guest that holds a command up: the newest one that is busy, or else the newest. With
 * `wantsCore`, it also makes that guest write its core.
 */
export async function catchHungGuest(
  log: string,
  wantsCore: boolean,
): Promise<TracedGuest | undefined> {
  const running = readTrace(log).guests.filter(({ isRunning }) => isRunning);
  const hung =
    running.findLast(({ pid }) => hostThreads(pid).some(({ isRunning }) => isRunning)) ??
    running.at(-1);
  if (!hung || !wantsCore) return hung;
  sendSignal(hung.pid, 'SIGQUIT');
  for (const deadline = now() + CORE_WAIT_MS; now() < deadline; await sleep(20)) {
    const ended = readTrace(log).guests.findLast(({ pid }) => pid === hung.pid);
    if (!ended?.isRunning) return ended;
  }
  return hung;
}

/** Removes the half-written core of a guest that was killed, which the tracer never got to see. */
export function removeUnfinishedCores(guests: TracedGuest[]): void {
  for (const { pid, cwd } of guests.filter((guest) => guest.isRunning && isFolder(guest.cwd))) {
    for (const name of readdirSync(cwd))
      if (name.startsWith('qemu_') && name.endsWith(`_${pid}.core`))
        rmSync(`${cwd}/${name}`, { force: true });
  }
}
