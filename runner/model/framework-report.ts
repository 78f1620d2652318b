import type { InnerTest, Location } from './result.ts';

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
