import type { Outcome } from '../../model/outcome.ts';
import { isFailure, type InnerTest } from '../../model/result.ts';
import type { Catch2Console, Catch2Totals } from './catch2-console.ts';
import {
  choosesOwnReporting,
  findExitingCatch2Test,
  listCatch2Tests,
  type AskProgram,
  type Catch2Version,
} from './catch2-questions.ts';
import type { DeclaredTest, FrameworkReport } from './framework-report.ts';
import { TestList } from './test-list.ts';

export interface Catch2Run {
  args: string[];
  outcome: Outcome;
  ask: AskProgram;
  /** This is absent if the command is not itself a Catch2 program, and so cannot be asked. */
  version: Catch2Version | undefined;
}

type ListTests = (args: string[]) => Promise<DeclaredTest[]>;

/** Removes what wrapping a long name may add to it or take from it. */
const unwrapped = (name: string): string => name.replace(/[\s-]/g, '');

/** Gives a test that the console printed its exact name, if the listing has it. */
function namer(declared: DeclaredTest[]): <T extends DeclaredTest>(test: T) => T {
  const exact = new Set(declared.map(({ name }) => name));
  const loose = new Map(declared.map(({ name }) => [unwrapped(name), name]));
  return (test) =>
    exact.has(test.name) ? test : { ...test, name: loose.get(unwrapped(test.name)) ?? test.name };
}

/** Returns the tests that ran, or none if the listing does not agree with the totals. */
function thoseThatRan(declared: DeclaredTest[], total: number, last?: string): DeclaredTest[] {
  const isAgreed = declared.length === total || (last && declared[total - 1]?.name === last);
  return isAgreed ? declared.slice(0, total) : [];
}

const excuse = (test: InnerTest): InnerTest =>
  test.status === 'fail' ? { ...test, status: 'xfail' } : test;

const countFailures = (tests: InnerTest[]): number =>
  tests.filter(({ status }) => isFailure(status)).length;

/** Tells `[!mayfail]` and `[!shouldfail]` tests from the rest, asking only if the totals cannot. */
async function withExpectedFailures(
  tests: InnerTest[],
  { failed, failedAsExpected }: Partial<Catch2Totals>,
  listTests: ListTests,
): Promise<InnerTest[]> {
  if (failed === 0 || tests.length === 0) return tests.map(excuse);
  if (failedAsExpected === 0 && countFailures(tests) === failed) return tests;
  const namesWith = async (tag: string): Promise<Set<string>> =>
    new Set((await listTests([tag])).map(({ name }) => name));
  const [mustFail, mayFail] = [await namesWith('[!shouldfail]'), await namesWith('[!mayfail]')];
  return tests.map((test): InnerTest => {
    if (mustFail.has(test.name) && test.status === 'pass')
      return { ...test, status: 'xpass', message: 'passed, but is marked [!shouldfail]' };
    return mustFail.has(test.name) || mayFail.has(test.name) ? excuse(test) : test;
  });
}

/** Reports a run without totals. It may have used another reporter, or may only link Catch2. */
async function unfinishedReport(
  printed: InnerTest[],
  { args, outcome, ask, version }: Catch2Run,
  listTests: ListTests,
): Promise<FrameworkReport | undefined> {
  const hasExited = outcome.kind === 'exited';
  const running = version && hasExited ? await findExitingCatch2Test(ask, args) : undefined;
  if (hasExited && !running && printed.length === 0) return undefined;
  const declared = await listTests(args);
  const tests = await withExpectedFailures(printed.map(namer(declared)), {}, listTests);
  return {
    tests,
    total: tests.length,
    failed: countFailures(tests),
    unfinished: { running },
    declared,
  };
}

/** Makes a report from what the console printed, and from what the program says when asked. */
export async function completeCatch2Report(
  printed: Catch2Console | undefined,
  run: Catch2Run,
): Promise<FrameworkReport | undefined> {
  const { args, ask } = run;
  const version = choosesOwnReporting(args) ? undefined : run.version;
  const listTests: ListTests = async (words) =>
    version ? listCatch2Tests(ask, version, words) : [];
  const { tests = [], totals, crashed } = printed ?? {};
  if (!totals) return unfinishedReport(tests, { ...run, version }, listTests);

  // A build system that starts the program once for each test has already named that test.
  const isSinglePass =
    totals.total === 1 && tests.length === 0 && !totals.failed && args.length > 0;
  const declared = isSinglePass || totals.total === 0 ? [] : await listTests(args);
  const exactly = namer(declared);
  const running = crashed && exactly(crashed);
  const byName = new Map(tests.map(exactly).map((test) => [test.name, test]));
  const ran = thoseThatRan(declared, totals.total, running?.name);
  const names = new Set(ran.map(({ name }) => name));
  const all = [
    ...ran.map(
      (test): InnerTest => byName.get(test.name) ?? { ...test, status: 'pass', message: '' },
    ),
    ...[...byName.values()].filter(({ name }) => !names.has(name)),
  ];
  const judged = await withExpectedFailures(all, totals, listTests);
  // A failure that the console did not name could be any test, so none can be said to pass.
  const named = countFailures(judged);
  const list = new TestList();
  for (const test of judged) {
    const isUnsure = test.status === 'pass' && named < totals.failed;
    if (!isUnsure && test.name !== running?.name) list.add(test);
  }
  const ended = running ? 1 : 0;
  return {
    tests: list.contents().tests,
    total: totals.total - ended,
    failed: Math.max(0, totals.failed - ended),
    unfinished: running && { running: { ...byName.get(running.name), ...running } },
  };
}
