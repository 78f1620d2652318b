// Reads what Check prints, and its plain and TAP logs.
import { TestList, withLine } from '../judge/test-list.ts';
import type { InnerTest } from '../model/result.ts';
import type { PrintedReport } from './printed-reports.ts';

const RUN_START = 'Running suite(s):';
const SUMMARY = /\d%: Checks: (\d+), Failures: (\d+), Errors: (\d+)$/;
/** The file, the line, the kind of result, the case with the test, the loop's index and the message. */
const RESULT = /^(.*?):(-?\d+):([PFES]):(.*?:[^:]+):(-?\d+):(?: (.*))?$/;
const LOG_HEADING = /^Running suite |^Results for all suites run:$/;
const TAP_RESULT = /^(not )?ok \d+ - [^:]*:(.*?:[^:\s]+):(?: (.*))?$/;
const TIMEOUT_ADVICE = "That is Check's own limit, which CK_TIMEOUT_MULTIPLIER raises.";

/** A test of a loop has its index in its name, unless that is 0. */
export const withoutLoopIndex = (name: string): string => name.replace(/:-?\d+$/, '');

function resultIn(line: string): InnerTest | undefined {
  const [, file = '', number, kind, test, index, said = ''] = RESULT.exec(line) ?? [];
  if (test === undefined) return undefined;
  const name = index === '0' ? test : `${test}:${index}`;
  if (kind === 'P') return { name, status: 'pass', message: '' };
  const message = kind === 'S' ? `in a fixture: ${said}` : said;
  return {
    name,
    status: 'fail',
    message: said.includes('Test timeout expired') ? withLine(message, TIMEOUT_ADVICE) : message,
    location: Number(number) > 0 ? { file, line: Number(number) } : undefined,
  };
}

/**
 * Reads the console or the plain log. Only a log has nothing else in it, so only there can a message
 * be told to go on over several lines. Returns undefined for a console with nothing of Check's.
 */
export function parseCheck(
  lines: Iterable<string>,
  source: 'console' | 'log',
): PrintedReport | undefined {
  const list = new TestList();
  const sums = { total: 0, failed: 0, summaries: 0 };
  let unended = source === 'log' ? 1 : 0;
  let lastSummary: string | undefined;
  /** The console lists results after their summary, which tells them from what a test prints. */
  let resultsToCome = 0;
  let test: InnerTest | undefined;
  for (const line of lines) {
    if (source === 'console' && line.includes(RUN_START))
      [unended, resultsToCome] = [unended + 1, 0];
    const summary = line.includes('%: Checks: ') && SUMMARY.exec(line);
    const result = (source === 'log' || resultsToCome > 0) && resultIn(line);
    const endsMessage = summary || result || source === 'console' || LOG_HEADING.test(line);
    if (test && endsMessage) list.add(test);
    else if (test?.status === 'fail') test.message = withLine(test.message, line);
    if (endsMessage) test = result || undefined;
    if (result) resultsToCome--;
    if (!summary || result) continue;
    resultsToCome = Number(summary[1]);
    // `srunner_print` prints a run's summary once more.
    if (unended === 0 && summary[0] === lastSummary) continue;
    [unended, lastSummary] = [Math.max(0, unended - 1), summary[0]];
    sums.total += Number(summary[1]);
    sums.failed += Number(summary[2]) + Number(summary[3]);
    sums.summaries++;
  }
  if (test) list.add(test);
  if (unended === 0 && sums.summaries === 0) return undefined;
  const { tests, total, failed } = list.contents();
  return {
    tests,
    total: Math.max(total, sums.total),
    failed: Math.max(failed, sums.failed),
    summaries: sums.summaries,
    unfinished: unended > 0 ? {} : undefined,
  };
}

/** The TAP log has neither lines nor a loop's indexes, and leaves out a failed unchecked fixture. */
export function parseCheckTap(lines: Iterable<string>): PrintedReport {
  const list = new TestList();
  let hasPlan = false;
  for (const line of lines) {
    const [, not, name, message = ''] = TAP_RESULT.exec(line) ?? [];
    if (name) list.add({ name, status: not ? 'fail' : 'pass', message: not ? message : '' });
    hasPlan = /^1\.\.\d+$/.test(line);
  }
  return { ...list.contents(), summaries: Number(hasPlan), unfinished: hasPlan ? undefined : {} };
}
