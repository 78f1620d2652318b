import type { TestCase, TestSuite } from 'junit-report-builder';
import { clip, printable, shorten, visible } from '../text.ts';
import type { JunitCase } from './cases.ts';
import type { Locate } from './locations.ts';

/** Keeps a body well under libxml2's limit of 10 MB for one text node. */
const MAX_BODY = { chars: 1_000_000, rest: 'results.json' };
const MAX_MESSAGE = 1000;

/** The builder writes a text as CDATA, and splits that only at the first `]]>`. */
function splitLaterCdataEnds(text: string): string {
  let count = 0;
  return text.replaceAll(']]>', (end) => (count++ === 0 ? end : ']]]]><![CDATA[>'));
}

/** GitLab and a plugin of Jenkins take `[[ATTACHMENT|PATH]]` in a stream as a file to publish. */
const streamText = (text: string): string =>
  splitLaterCdataEnds(visible(text).replaceAll('[[ATTACHMENT|', '[\\x5bATTACHMENT|'));

/**
 * The builder has no call for a line, a skip's reason or a flaky result. A test case's public
 * `build` gives its element, so these are added there.
 */
function extend(testCase: TestCase, add: (element: ReturnType<TestCase['build']>) => void): void {
  const build = testCase.build.bind(testCase);
  testCase.build = (parent) => {
    const element = build(parent);
    add(element);
    return element;
  };
}

function addOutcome(testCase: TestCase, entry: JunitCase, fullBody = ''): void {
  const { outcome, type } = entry;
  // An action that reads this file prints the message to its log, where a command would be obeyed.
  const message = printable(shorten(entry.message, MAX_MESSAGE));
  const body = visible(clip(fullBody, MAX_BODY));
  if (outcome === 'failure') testCase.failure(message, type).stacktrace(splitLaterCdataEnds(body));
  else if (outcome === 'error') testCase.error(message, type, splitLaterCdataEnds(body));
  else if (outcome === 'skipped')
    extend(testCase.skipped(), ({ children: [skipped] }) => {
      skipped?.att({ type, message }).txt(body);
    });
  else
    extend(testCase, (element) => {
      const [stream] = element.children;
      const attributes = { type, message };
      const flaky = stream?.insertBefore(outcome, attributes) ?? element.ele(outcome, attributes);
      // Jenkins reads the details from this child, and ignores the element's own text.
      flaky.ele('stackTrace').txt(body);
    });
}

export function addTestCase(
  suite: TestSuite,
  className: string,
  entry: JunitCase,
  locate?: Locate,
): void {
  const testCase = suite.testCase().className(className).name(entry.name).time(entry.seconds);
  const place = entry.result && locate?.(entry.result);
  if (place)
    extend(testCase.file(visible(place.file)), (element) => element.att('line', place.line));
  const { body, out, err } = entry.texts();
  if (entry.outcome) addOutcome(testCase, entry, body);
  if (out) testCase.standardOutput(streamText(out));
  if (err) testCase.standardError(streamText(err));
}
