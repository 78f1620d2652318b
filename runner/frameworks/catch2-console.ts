import { MOST_FAILED_PARTS, TestList, withLine } from '../judge/test-list.ts';
import type { DeclaredTest } from '../model/framework-report.ts';
import type { InnerTest, Location } from '../model/result.ts';

const BANNER = /is a Catch2? v\d.* host application\.$|^Randomness seeded to: \d+$/;
const ASSERTION = /:(\d+): (FAILED|SKIPPED):$/;
const ALL_PASSED = /^All tests passed \(\d+ assertions? in (\d+) test cases?\)$/;
const TOTALS = /^test cases: +(\d+)((?: \| +\d+ [a-z ]+)*)$/;
const FATAL = 'due to a fatal error condition:';
/** A heading is found from its last line, by looking back over this many. */
const LONGEST_HEADING = 64;

export interface Catch2Totals {
  total: number;
  failed: number;
  failedAsExpected: number;
}

/** What Catch2's console reporter says. It names only the tests that fail or skip. */
export interface Catch2Console {
  /** An expected failure is printed like any other, so it is `fail` here. */
  tests: InnerTest[];
  totals: Catch2Totals | undefined;
  /** How many sessions printed their totals. */
  sessions: number;
  /** The test in which Catch2 caught a signal. */
  crashed: DeclaredTest | undefined;
}

/** Whether the text has what the JUnit, XML, TAP or compact reporter prints once the tests have ended. */
export const hasOtherCatch2Totals = (text: string): boolean =>
  /<\/testsuite>|<OverallResultsCases |^1\.\.\d+$|^Passed .* test cases?\b/m.test(text);

const isRule = (line: string, mark: string): boolean => line.endsWith(mark.repeat(20));

/**
 * Reads a heading from the lines before its row of dots: a rule, the test's name, any sections
 * indented by two, a rule and a place. Names are wrapped to the console's width.
 */
function headingOf(recent: string[]): { name: string; sections: string[] } | undefined {
  if (!isRule(recent.at(-2) ?? '', '-') || !/:\d+$/.test(recent.at(-1) ?? '')) return undefined;
  const above = recent.slice(0, -2);
  const lines = above.slice(above.findLastIndex((line) => isRule(line, '-')) + 1);
  const first = lines.findIndex((line, index) => index > 0 && /^ {2}\S/.test(line));
  const trimmed = lines.map((line) => line.trim());
  const end = first < 0 ? lines.length : first;
  return { name: trimmed.slice(0, end).join(' '), sections: trimmed.slice(end) };
}

function totalsOf(line: string): Catch2Totals | undefined {
  const passed = line === 'No tests ran' ? '0' : ALL_PASSED.exec(line)?.[1];
  const [, total = passed, columns = ''] = TOTALS.exec(line) ?? [];
  if (total === undefined) return undefined;
  const count = (pattern: RegExp): number => Number(pattern.exec(columns)?.[1] ?? 0);
  return {
    total: Number(total),
    failed: count(/(\d+) failed(?! as)/),
    failedAsExpected: count(/(\d+) failed as expected/),
  };
}

/** Returns undefined if the lines hold nothing of Catch2's console reporter. */
export function parseCatch2Console(lines: Iterable<string>): Catch2Console | undefined {
  const list = new TestList();
  let recent: string[] = [];
  let isSeen = false;
  let sessions = 0;
  let heading: ReturnType<typeof headingOf>;
  let test: InnerTest | undefined;
  /** The failed sections of `test`. An empty name stands for its own body. */
  const parts = new Set<string>();
  let isInAssertion = false;
  let totals: Catch2Totals | undefined;
  let crashed: DeclaredTest | undefined;

  const endTest = (): void => {
    if (test) list.add([...parts].some(Boolean) ? { ...test, failedParts: [...parts] } : test);
    parts.clear();
    [test, isInAssertion] = [undefined, false];
  };
  const startAssertion = (name: string, location: Location, word: string | undefined): void => {
    const status = word === 'FAILED' ? 'fail' : 'skip';
    if (test && test.status === 'fail') {
      test.message = withLine(test.message, `${location.file}:${location.line}:`);
    } else test = { name, status, message: '', location };
    const path = heading?.sections.join(' / ');
    if (path) test.message = withLine(test.message, `in section ${path}:`);
    if (status === 'fail' && parts.size < MOST_FAILED_PARTS) parts.add(path ?? '');
    isInAssertion = true;
  };

  for (const line of lines) {
    const assertion = line.endsWith('ED:') && ASSERTION.exec(line);
    const newHeading = isRule(line, '.') && headingOf(recent);
    const newTotals = isRule(recent.at(-1) ?? '', '=') && totalsOf(line);
    if (newHeading) {
      if (newHeading.name !== heading?.name) endTest();
      heading = newHeading;
    } else if (newTotals) {
      endTest();
      // A program may run several sessions, and a later one must not hide a failure.
      if (!totals?.failed) totals = newTotals;
      sessions++;
      [isSeen, heading] = [true, undefined];
    } else if (assertion && heading) {
      const location = { file: line.slice(0, assertion.index), line: Number(assertion[1]) };
      startAssertion(heading.name, location, assertion[2]);
    } else if (test && isInAssertion) {
      if (line === FATAL) crashed = { name: test.name, location: test.location };
      if (line === '') isInAssertion = false;
      else test.message = withLine(test.message, test.message ? line : line.trim());
    } else isSeen ||= BANNER.test(line);
    if (recent.push(line) > 2 * LONGEST_HEADING) recent = recent.slice(-LONGEST_HEADING);
  }
  endTest();
  return isSeen ? { tests: list.contents().tests, totals, sessions, crashed } : undefined;
}
