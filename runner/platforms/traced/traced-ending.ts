import type { ProcessEnding } from '../../host/process/child.ts';
import { readTrace, type Trace, type TracedGuest } from '../../host/process/tracer.ts';
import type { Culprit, Launch } from '../executor.ts';
import { culpritOf } from './guests.ts';
import { removeUnfinishedCores } from './hang.ts';

export interface TracedEnding {
  ending: ProcessEnding;
  trace: Trace;
  culprit: Culprit | undefined;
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
