import { constants } from 'node:os';
import { now } from '../host/process/clock.ts';
import { Cancelled } from '../model/errors.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Signals this close together count as one, because npm forwards the Ctrl-C that the terminal has
 * already sent to kit-rt.
 */
const SAME_REQUEST_MS = 1000;

/**
 * Runs `work` and returns its exit status. A signal asks it to stop, and the status is then 128
 * plus the signal's number. A second signal ends kit-rt at once, and the watchdog cleans up.
 */
export async function interruptible(
  work: (signal: AbortSignal) => Promise<number>,
): Promise<number> {
  const controller = new AbortController();
  let first: { status: number; at: number } | undefined;
  const onSignal = (name: (typeof SIGNALS)[number]): void => {
    first ??= { status: 128 + constants.signals[name], at: now() };
    if (now() - first.at > SAME_REQUEST_MS) process.exit(first.status);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    const status = await work(controller.signal);
    return first?.status ?? status;
  } catch (error) {
    if (first && error instanceof Cancelled) return first.status;
    throw error;
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
  }
}
