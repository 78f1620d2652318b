// Reads doctest's XML reporter, which names each test as it begins, and its listing of tests.
import { TestList, withLine } from '../judge/test-list.ts';
import type { DeclaredTest } from '../model/framework-report.ts';
import type { InnerTest, Location } from '../model/result.ts';
import type { PrintedReport } from './printed-reports.ts';
import { attributesIn, fromXml, type XmlAttributes } from './xml-lines.ts';

const FAILURE_START =
  /<Expression success="false" type="(?!WARN)|<Message type="(?:FATAL )?ERROR"|<Exception crash=/;
const FAILURE_END = /<\/(?:Expression|Message|Exception)>/;

export interface ListedDoctest extends DeclaredTest {
  isSkipped: boolean;
}

const placeIn = ({ filename, line }: XmlAttributes = {}): Location | undefined =>
  filename && Number(line) > 0 ? { file: filename, line: Number(line) } : undefined;

function testCaseIn(line: string): ListedDoctest | undefined {
  const found = attributesIn(line, 'TestCase');
  if (found?.name === undefined) return undefined;
  return { name: found.name.trim(), location: placeIn(found), isSkipped: found.skipped === 'true' };
}

/** Returns no tests unless the lines are a whole listing. */
export function parseDoctestListing(lines: Iterable<string>): ListedDoctest[] {
  const tests: ListedDoctest[] = [];
  for (const line of lines) {
    const test = testCaseIn(line);
    if (test) tests.push(test);
    else if (line.includes('<OverallResultsTestCases unskipped=')) return tests;
  }
  return [];
}

function endedTest(test: InnerTest, { failures, test_case_success }: XmlAttributes): InnerTest {
  const hasComplained = failures !== '0' || test.status === 'fail';
  if (test_case_success === 'true') return { ...test, status: hasComplained ? 'xfail' : 'pass' };
  return { ...test, status: hasComplained || test_case_success === 'false' ? 'fail' : 'pass' };
}

/** Returns undefined if the lines hold no run in this format. */
export function parseDoctestXml(lines: Iterable<string>): PrintedReport | undefined {
  const list = new TestList();
  let [starts, summaries, summedFailures] = [0, 0, 0];
  let test: InnerTest | undefined;
  let isInFailure = false;
  for (const line of lines) {
    if (line.includes('<doctest binary=')) starts++;
    if (starts === 0) continue;
    const begun = testCaseIn(line);
    const totals = attributesIn(line, 'OverallResultsTestCases');
    const result = attributesIn(line, 'OverallResultsAsserts');
    if (totals) {
      summaries++;
      summedFailures += Number(totals.failures) || 0;
    } else if (begun && !begun.isSkipped)
      test = { name: begun.name, status: 'pass', message: '', location: begun.location };
    else if (!test) continue;
    else if (result) {
      list.add(endedTest(test, result));
      [test, isInFailure] = [undefined, false];
    } else if (FAILURE_START.test(line)) {
      const place = placeIn(attributesIn(line, 'Expression') ?? attributesIn(line, 'Message'));
      if (test.status === 'pass') test.location = place ?? test.location;
      [test.status, isInFailure] = ['fail', true];
    } else if (FAILURE_END.test(line)) isInFailure = false;
    else if (isInFailure && !line.trim().startsWith('<'))
      test.message = withLine(test.message, fromXml(line.trim()));
  }
  if (starts === 0) return undefined;
  const contents = list.contents();
  return {
    ...contents,
    failed: Math.max(contents.failed, summedFailures),
    summaries,
    unfinished: summaries === 0 || test ? { running: test } : undefined,
  };
}
