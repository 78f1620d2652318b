import type { Coverage } from './coverage.ts';
import type { Report, RunInfo } from './report.ts';
import type { Result, ResultKey } from './result.ts';

/** Everything that a run tells its reporters. Each event survives `JSON.stringify`. */
export type RunEvent =
  | { type: 'run-started'; info: RunInfo; total: number }
  /** The program is built and about to run. Skips and build errors finish without starting. */
  | { type: 'case-started'; key: ResultKey }
  | { type: 'case-finished'; result: Result }
  /** This is always the last event, even after an interrupt. */
  | { type: 'run-finished'; report: Report; coverage?: Coverage };

export type Reporter = (event: RunEvent) => void | Promise<void>;

/**
 * Says what a long step is doing now. Undefined means that it has ended. Steps that go on side by side
 * each have an `owner` of their own. `startedAt` is on the clock of `now`, and by default the first call.
 */
export type ShowProgress = (text: string | undefined, owner?: object, startedAt?: number) => void;
