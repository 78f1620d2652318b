import { constants } from 'node:os';
import { now } from '../host/process/clock.ts';
import { Cancelled } from '../model/errors.ts';
import { endSteps, showStep } from '../report/terminal/steps.ts';
import type { EngineOptions } from '../run/engine.ts';
import { warn } from './output.ts';
import { followSuspension } from './suspend.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Signals this close together count as one, because npm forwards the Ctrl-C that the terminal has
 * already sent to kit-rt.
 */
const SAME_REQUEST_MS = 1000;

/** What a command passes to the engine, so that it can be stopped and can speak to the user. */
export interface CommandHooks extends EngineOptions {
  signal: AbortSignal;
}

/**
 * Wraps a command that a signal asks to stop. The exit status is then 128 plus the signal's number.
 * A second signal ends kit-rt at once, and the supervisor cleans up.
 */
export const interruptible =
  <Args extends unknown[]>(command: (hooks: CommandHooks, ...args: Args) => Promise<number>) =>
  async (...args: Args): Promise<number> => {
    const controller = new AbortController();
    let first: { status: number; at: number } | undefined;
    const onSignal = (name: (typeof SIGNALS)[number]): void => {
      first ??= { status: 128 + constants.signals[name], at: now() };
      if (now() - first.at > SAME_REQUEST_MS) process.exit(first.status);
      controller.abort();
    };
    for (const name of SIGNALS) process.on(name, onSignal);
    const stopFollowing = followSuspension();
    try {
      const status = await command(
        { signal: controller.signal, warn, showProgress: showStep },
        ...args,
      );
      return first?.status ?? status;
    } catch (error) {
      if (first && error instanceof Cancelled) return first.status;
      throw error;
    } finally {
      endSteps();
      stopFollowing();
      for (const name of SIGNALS) process.off(name, onSignal);
    }
  };
