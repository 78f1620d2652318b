// Reads doctest's console reporter, which names only the tests that have something to say.
import { MOST_FAILED_PARTS, TestList, withLine } from '../judge/test-list.ts';
import type { InnerTest, Location, Status } from '../model/result.ts';
import type { PrintedReport } from './printed-reports.ts';

const INTRO = /\[doctest\] run with "--[\w-]*help" for options$/;
const TOTALS = /^\[doctest\] test cases: +(\d+) \| +\d+ passed \| +(\d+) failed \|/;
const RULE = '='.repeat(79);
const HEADING_PLACE = /^(.+)[:(](\d+)\)?:$/;
const TEST_NAME = /^TEST CASE: (.*)$|^( {2}Scenario:.*)$/;
const ERROR = /^(.+?)[:(](\d+)\)?: (?:FATAL )?ERROR:(.*)$/;
const CRASH = ' test case CRASHED: ';
/** What doctest says at the end of a test with a decorator, and the status that this gives. */
const RULINGS: [RegExp, Status][] = [
  [/Should have failed but didn't! Marking it as failed!$/, 'xpass'],
  [/so marking it as not failed!?$/, 'xfail'],
  [/Didn't fail exactly \d+ times so marking it as failed!$/, 'fail'],
  [/Test case exceeded time limit of [\d.]+!$/, 'fail'],
];

const placeAt = (file: string | undefined, line: string | undefined): Location | undefined =>
  file && Number(line) > 0 ? { file, line: Number(line) } : undefined;

interface DoctestHeading {
  location: Location | undefined;
  name?: string;
  subcases: string[];
}

/** What one call of `Context::run` has printed so far. */
interface DoctestSession {
  list: TestList;
  /** Without its first lines, as with `--minimal`, a session that passes may print no totals either. */
  hasIntro?: boolean;
  crashed?: InnerTest;
}

class DoctestConsoleReader {
  readonly #list = new TestList();
  readonly #sums = { total: 0, failed: 0, summaries: 0 };
  readonly #hasDied: boolean;
  #session: DoctestSession | undefined;
  #crashed: InnerTest | undefined;
  #heading: DoctestHeading | undefined;
  #test: InnerTest | undefined;
  #isTimedOut = false;
  /** The failed subcases of `#test`. An empty name stands for its own body. */
  readonly #parts = new Set<string>();
  #part: 'rule' | 'heading' | 'error' | undefined;

  constructor(hasDied: boolean) {
    this.#hasDied = hasDied;
  }

  read(line: string): void {
    const part = this.#part;
    const totals = part === 'rule' && TOTALS.exec(line);
    const place = part === 'rule' && HEADING_PLACE.exec(line);
    if (part === 'rule' || line === '') this.#part = undefined;
    if (line.endsWith(RULE)) this.#part = 'rule';
    else if (totals) this.#endSession(Number(totals[1]), Number(totals[2]));
    else if (place) this.#startHeading(placeAt(place[1], place[2]));
    else if (line === '') return;
    else if (part === 'heading') this.#readHeading(line);
    else if (line.endsWith('for options') && INTRO.test(line)) this.#startSession().hasIntro = true;
    else this.#readBody(line);
  }

  #startSession(): DoctestSession {
    return (this.#session ??= { list: new TestList() });
  }

  #startHeading(location: Location | undefined): void {
    this.#part = 'heading';
    // Each subcase has a heading of its own, with the place of its test.
    const last = this.#heading?.location;
    if (last?.file !== location?.file || last?.line !== location?.line) this.#endTest();
    this.#heading = { location, subcases: [] };
  }

  #readHeading(line: string): void {
    const heading = this.#heading;
    if (heading?.name !== undefined) return void heading.subcases.push(line.trim());
    const [, plain, scenario] = TEST_NAME.exec(line) ?? [];
    const name = (plain ?? scenario)?.trim();
    if (!heading || name === undefined) return;
    if (name !== this.#test?.name) this.#endTest();
    heading.name = name;
    this.#startSession();
    this.#test ??= { name, status: 'pass', message: '', location: heading.location };
  }

  #readBody(line: string): void {
    const test = this.#test;
    if (!test) return;
    const error = line.includes('ERROR:') && ERROR.exec(line);
    const ruling = this.#part === 'error' ? undefined : RULINGS.find(([text]) => text.test(line));
    if (error) this.#addError(test, error);
    else if (this.#part === 'error' || ruling) test.message = withLine(test.message, line);
    if (!ruling) return;
    // No decorator excuses a test that took too long.
    this.#isTimedOut ||= line.includes('time limit');
    test.status = this.#isTimedOut ? 'fail' : ruling[1];
  }

  #addError(test: InnerTest, [, file, line, text = '']: RegExpExecArray): void {
    if (test.status === 'fail') test.message = withLine(test.message, `${file}:${line}:`);
    else Object.assign(test, { status: 'fail', location: placeAt(file, line) });
    const path = this.#heading?.subcases.join(' / ') ?? '';
    if (path) test.message = withLine(test.message, `in subcase ${path}:`);
    test.message = withLine(test.message, text.trim());
    if (this.#parts.size < MOST_FAILED_PARTS) this.#parts.add(path);
    if (text.startsWith(CRASH)) this.#startSession().crashed = test;
    this.#part = 'error';
  }

  #endTest(): void {
    const [test, parts] = [this.#test, [...this.#parts]];
    // A test that only printed a message may yet have exited, so it is not known to pass.
    if (test && test.status !== 'pass' && test !== this.#session?.crashed)
      this.#session?.list.add(parts.some(Boolean) ? { ...test, failedParts: parts } : test);
    this.#parts.clear();
    [this.#test, this.#isTimedOut] = [undefined, false];
  }

  #endSession(total: number, failed: number): void {
    this.#endTest();
    const { list, crashed } = this.#startSession();
    this.#session = this.#heading = undefined;
    // If no program died, the crash and these totals are those of a child that a test forked.
    if (crashed && !this.#hasDied) return;
    for (const test of list.contents().tests) this.#list.add(test);
    this.#crashed ??= crashed;
    // The totals count a test that crashed, which a report lists as still running.
    this.#sums.total += Math.max(0, total - (crashed ? 1 : 0));
    this.#sums.failed += Math.max(0, failed - (crashed ? 1 : 0));
    this.#sums.summaries++;
  }

  finish(): PrintedReport | undefined {
    this.#endTest();
    const open = this.#session;
    if (!open && this.#sums.summaries === 0) return undefined;
    const unsummed = open?.list.contents() ?? { tests: [], total: 0, failed: 0 };
    for (const test of unsummed.tests) this.#list.add(test);
    const running = this.#crashed ?? open?.crashed;
    const { tests, failed } = this.#list.contents();
    return {
      tests,
      total: Math.max(tests.length, this.#sums.total + unsummed.total),
      failed: Math.max(failed, this.#sums.failed + unsummed.failed),
      summaries: this.#sums.summaries,
      unfinished: running || open?.hasIntro ? { running } : undefined,
    };
  }
}

/** `hasDied` says that a signal killed one of the programs. Returns undefined if there is no report. */
export function parseDoctestConsole(
  lines: Iterable<string>,
  hasDied: boolean,
): PrintedReport | undefined {
  const reader = new DoctestConsoleReader(hasDied);
  for (const line of lines) reader.read(line);
  return reader.finish();
}
