import { constants } from 'node:os';
import { REAL_TIME_SIGNAL } from '../../model/text/signals.ts';

export type ProcessEnding =
  | { kind: 'exited'; code: number }
  /** `number` is given for a real-time signal, which has no name of its own. */
  | { kind: 'signalled'; signal: string; number?: number }
  | { kind: 'timed-out' }
  | { kind: 'cancelled' }
  /** With `isLost` it may well have started, but what watched over it was killed. */
  | { kind: 'not-started'; reason: string; isLost?: boolean };

export function endingOf(waitStatus: number): ProcessEnding {
  const number = waitStatus & 0x7f;
  if (number === 0) return { kind: 'exited', code: waitStatus >> 8 };
  const signal = signalNameOf(number);
  return { kind: 'signalled', signal, ...(signal === REAL_TIME_SIGNAL ? { number } : {}) };
}

export const signalNameOf = (number: number): string =>
  Object.entries(constants.signals).find(([, one]) => one === number)?.[0] ?? REAL_TIME_SIGNAL;
