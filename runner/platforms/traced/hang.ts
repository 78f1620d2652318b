import { readdirSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFolder } from '../../host/files/files.ts';
import { sendSignal } from '../../host/process/child.ts';
import { now } from '../../host/process/clock.ts';
import { readTrace, type TracedGuest } from '../../host/process/tracer.ts';
import { CORE_WAIT_MS } from '../linux/cores.ts';
import { hostThreads } from '../threads.ts';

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
