// doctest's console does not name the tests that pass, or the one that is running. The judged run is
// left as the user gave it, and the program is started again to ask for those names.
import path from 'node:path';
import { TestList } from '../judge/test-list.ts';
import { NO_TESTS, type FrameworkReport } from '../model/framework-report.ts';
import { isFailure } from '../model/result.ts';
import type { Execution } from '../platforms/executor.ts';
import { parseDoctestConsole } from './doctest-console.ts';
import { parseDoctestListing, parseDoctestXml, type ListedDoctest } from './doctest-xml.ts';
import type { FrameworkRun } from './framework-runs.ts';
import { readOutputFile } from './guest-files.ts';
import { outputLines, uncolouredLines } from './lines.ts';
import { findPrintedReports, type PrintedReport } from './printed-reports.ts';

// Each option has a long and a short name, and may have the prefix `dt-`.
const QUERY =
  /^-+(?:dt-)?(?:help|h|\?|version|v|count|c|list-[a-z-]+|ltc|lts|lr|(?:no-run|nr)(?:=(?:1|true|on|yes))?)$/;
const REPORTING = /^-+(?:dt-)?(?:(?:reporters|r|out|o)=|(?:quiet|q|minimal|m)(?:=|$))/;
const OUTPUT_FILE = /^-+(?:dt-)?(?:out|o)=(.+)$/s;
/** The JUnit reporter counts expected failures too, so it is believed only if it has none. */
const CLEAN_JUNIT = /<testsuite name="[^"]*" errors="0" failures="0" tests=/;
const JUNIT_TEST = /<testcase classname="[^"]*" name="[^"]*"/g;

function parseDoctest(output: Buffer, hasDied: boolean): PrintedReport | undefined {
  const report =
    parseDoctestConsole(uncolouredLines(output), hasDied) ?? parseDoctestXml(outputLines(output));
  if (report || !output.includes('</testsuites>')) return report;
  const text = output.toString();
  const total = new Set(text.match(JUNIT_TEST)).size;
  // It also leaves out the failure of a test that should have failed and did not.
  return CLEAN_JUNIT.test(text) ? { ...NO_TESTS, total, summaries: 1, isPartial: true } : undefined;
}

function readDoctestFiles(run: FrameworkRun): PrintedReport | undefined {
  const named = run.args.map((arg) => OUTPUT_FILE.exec(arg)?.[1]).findLast(Boolean);
  const output = named ? readOutputFile(path.resolve(run.cwd, named)) : run.readOwnOutput();
  return output && parseDoctest(output, run.exitCode === undefined);
}

const withXmlReporter = (args: string[]): string[] => [
  ...args.filter((arg) => !REPORTING.test(arg)),
  '--dt-reporters=xml',
];

/** Lists the tests that the run's arguments select, skipped ones too, in the order in which they run. */
async function listDoctests({ ask, args }: FrameworkRun): Promise<ListedDoctest[]> {
  const listing = [...withXmlReporter(args), '--dt-list-test-cases', '--dt-no-skip'];
  return parseDoctestListing(outputLines((await ask(listing, 'listing')).stdout.bytes()));
}

/** Returns the listed tests that the totals count or that were skipped, or none if they disagree. */
function thoseCounted(
  listed: ListedDoctest[],
  { total, unfinished }: FrameworkReport,
): ListedDoctest[] {
  const crashedAt = listed.findIndex(({ name }) => name === unfinished?.running?.name);
  const reached = unfinished ? listed.slice(0, Math.max(0, crashedAt)) : listed;
  if (reached.filter(({ isSkipped }) => !isSkipped).length === total) return reached;
  // With `--no-skip`, they all ran.
  return reached.length === total ? reached.map((test) => ({ ...test, isSkipped: false })) : [];
}

async function withListedTests(
  report: FrameworkReport,
  run: FrameworkRun,
): Promise<FrameworkReport> {
  const { tests, total, failed, unfinished } = report;
  // A build system that starts the program once for each test has already named that test.
  const isSingleTest = total === 1 && run.args.length > 0;
  if (!unfinished && (isSingleTest || total === 0)) return report;
  const declared = await listDoctests(run);
  // A failure that the console did not name could be any test, so none can be said to pass.
  const isEachNamed = tests.filter(({ status }) => isFailure(status)).length >= failed;
  const counted = isEachNamed ? thoseCounted(declared, report) : [];
  const printed = new Map(tests.map((test) => [test.name, test]));
  const list = new TestList();
  for (const { name, location, isSkipped } of counted)
    list.add(
      printed.get(name) ?? { name, status: isSkipped ? 'skip' : 'pass', message: '', location },
    );
  for (const test of tests) list.add(test);
  const all = list.contents().tests;
  return { ...report, tests: all, total: Math.max(total, all.length), declared };
}

export function readDoctestRuns(
  allRuns: FrameworkRun[],
  execution: Execution,
): Promise<FrameworkReport | undefined> {
  const runs = allRuns.filter(({ args }) => !args.some((arg) => QUERY.test(arg)));
  const { outcome, stdout, stderr } = execution;
  const hasDied = outcome.kind !== 'exited' || runs.some(({ exitCode }) => exitCode === undefined);
  // `Context::setCout` can send the report to standard error.
  const printed = parseDoctest(stdout.bytes(), hasDied) ?? parseDoctest(stderr.bytes(), hasDied);
  // A program that hangs still has its first lines in a buffer.
  const isCutShort = outcome.kind !== 'exited' && runs.length > 0;
  return findPrintedReports(
    {
      title: 'doctest',
      readFiles: readDoctestFiles,
      async rerun({ ask, args }) {
        const answer = await ask(withXmlReporter(args), 'rerun');
        return { answer, report: parseDoctest(answer.stdout.bytes(), false) };
      },
      isDiverted: ({ args }) => args.some((arg) => REPORTING.test(arg)),
      flushesFirstLine: false,
      withAllNames: withListedTests,
    },
    printed ?? (isCutShort ? { ...NO_TESTS, summaries: 0, unfinished: {} } : undefined),
    runs,
    execution,
  );
}
