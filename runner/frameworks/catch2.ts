import { TestList } from '../judge/test-list.ts';
import {
  NO_TESTS,
  withMissingSummary,
  withUnseenSummary,
  type DeclaredTest,
  type FrameworkReport,
} from '../model/framework-report.ts';
import type { Outcome } from '../model/outcome.ts';
import { isFailure, type InnerTest } from '../model/result.ts';
import type { Execution } from '../platforms/executor.ts';
import { hasOtherCatch2Totals, type Catch2Console, type Catch2Totals } from './catch2-console.ts';
import {
  choosesOwnReporting,
  findExitingCatch2Test,
  listCatch2Tests,
  runsNoTests,
  type Catch2Version,
} from './catch2-questions.ts';
import type { AskProgram, FrameworkRun } from './framework-runs.ts';

export interface Catch2Run {
  args: string[];
  outcome: Outcome;
  /** These two are absent if there is no one program to ask. */
  ask?: AskProgram;
  version?: Catch2Version;
  /** The console's totals would be in the test's output, had the program printed them. */
  owesTotals?: boolean;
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
  { args, outcome, ask, owesTotals }: Catch2Run,
  listTests: ListTests,
): Promise<FrameworkReport | undefined> {
  const hasExited = outcome.kind === 'exited';
  const answer = ask && hasExited ? await findExitingCatch2Test(ask, args) : undefined;
  const running = answer === 'unknown' ? undefined : answer;
  if (hasExited && !running && printed.length === 0)
    return answer && (owesTotals ? withMissingSummary : withUnseenSummary)(undefined, 'Catch2');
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
  const { args, ask, version } = run;
  const listTests: ListTests = async (words) =>
    ask && version ? listCatch2Tests(ask, version, words) : [];
  const { tests = [], totals, crashed } = printed ?? {};
  if (!totals) return unfinishedReport(tests, run, listTests);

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

/** Reads the output of a command that started any number of Catch2 programs. */
export async function readCatch2Runs(
  printed: Catch2Console | undefined,
  runs: FrameworkRun[],
  { outcome, stdout }: Execution,
  isFiled: (run: FrameworkRun) => boolean,
): Promise<FrameworkReport | undefined> {
  const hasOtherTotals = !printed?.totals && hasOtherCatch2Totals(stdout.text(4096));
  // A script may print the file, and the one program can then still be asked for its tests' names.
  const unfiled = runs.length === 1 && printed?.totals ? runs : runs.filter((run) => !isFiled(run));
  const askable = unfiled
    .filter(({ args }) => !runsNoTests(args) && !(hasOtherTotals && runs.length === 1))
    .map(({ args, ask, frameworks, isRedirected }) => ({
      args,
      ask,
      outcome,
      version: frameworks.find((one) => one === 'catch2-v2' || one === 'catch2-v3'),
      owesTotals: !isRedirected && !choosesOwnReporting(args),
    }));
  const [only] = askable;
  if (only && askable.length === 1) return completeCatch2Report(printed, only);
  const report = await completeCatch2Report(printed, { args: [], outcome });
  const sessions = printed?.sessions ?? 0;
  if (outcome.kind !== 'exited' || sessions >= askable.length) return report;
  const due: Catch2Run[] = [];
  for (const run of askable) {
    const running = await findExitingCatch2Test(run.ask, run.args);
    if (typeof running === 'object') return { ...NO_TESTS, ...report, unfinished: { running } };
    if (running === 'unknown') due.push(run);
  }
  const seen = askable.filter((run) => run.owesTotals && !due.includes(run)).length;
  if (due.length === 0 || sessions >= seen + due.length) return report;
  const isOwed = due.every((run) => run.owesTotals);
  return (isOwed ? withMissingSummary : withUnseenSummary)(report, 'Catch2');
}
