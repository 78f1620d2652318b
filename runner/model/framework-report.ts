import type { Protocol } from './protocol.ts';
import type { InnerTest, Location, Verdict } from './result.ts';

/** A test that a program has, whether or not it ran. */
export interface DeclaredTest {
  name: string;
  location?: Location;
}

/** What a framework printed about one run. Its paths are as the framework gave them. */
export interface FrameworkReport {
  /** The tests that ended, each once. The list is bounded, so the counts may be higher. */
  tests: InnerTest[];
  total: number;
  failed: number;
  /** This is set if the totals say that every test was skipped, though some have no name. */
  isAllSkipped?: boolean;
  /** This is set if the framework began a run and did not end it. */
  unfinished?: { running?: DeclaredTest & { message?: string } };
  /** A failure that belongs to no one test, such as a broken TAP plan. */
  fault?: string;
  /** Tests with their places, by which a stack frame can be given a test's name. */
  declared?: DeclaredTest[];
}

export interface TapReport extends FrameworkReport {
  hasPlan: boolean;
  /** What the plan gives as the reason for running no tests. */
  skipReason?: string;
  /** Whether a fault came after the last failed test, which decides how Meson counts the run. */
  endsInFault: boolean;
}

/**
 * Meson is stricter than version 14. It fails a `TODO` test that passes and a `SKIP` test that does
 * not, and takes any line that starts with `ok` as a test.
 */
export type TapDialect = 'standard' | 'meson';

/** What was read of the tests inside a program, after one run. */
export interface InnerEvidence {
  protocols: Protocol[];
  tap?: TapReport;
  report?: FrameworkReport;
  /** Each start of a program that has a framework. */
  starts: FrameworkStart[];
  /** One of them failed, and the test's command could have been looking at its status. */
  mayCheckStatus: boolean;
}

export interface FrameworkStart {
  file: string;
  /** It told the command that started it of a failure, by its exit code or its death. */
  hasToldOfFailure: boolean;
  /** GoogleTest or Check says that the program ended before its tests did. */
  hasLeftEarly: boolean;
}

/** A verdict that has taken a framework's report into account. */
export interface InnerJudgement {
  verdict: Verdict;
  tests: InnerTest[];
  /** How many tests ran, including any that `tests` does not list. */
  total: number;
  /** Whether the report, and not the exit status, explains the verdict. */
  explainsVerdict: boolean;
}

export const NO_TESTS: FrameworkReport = { tests: [], total: 0, failed: 0 };

/** Adds that a program did not close its report, where nothing shows that it was inside a test. */
export const withMissingSummary = (
  report: FrameworkReport | undefined,
  framework: string,
): FrameworkReport => ({
  ...NO_TESTS,
  ...report,
  fault: `${framework} printed no summary, as when a test calls exit. If it is meant to print none, set protocol none`,
});

/** Adds that a program's summary went out of sight, and that nothing else says how its tests ended. */
export const withUnseenSummary = (
  report: FrameworkReport | undefined,
  framework: string,
): FrameworkReport => ({
  ...NO_TESTS,
  ...report,
  fault: `${framework}'s summary was not seen, so a test may have called exit. Leave it in the output or in a file of its own, or set protocol none`,
});
