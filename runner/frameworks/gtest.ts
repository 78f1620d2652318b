import { TestList, withLine } from '../judge/test-list.ts';
import type { FrameworkReport } from '../model/framework-report.ts';
import type { Location, Status } from '../model/result.ts';

// No pattern is anchored at its start, since a test may leave its last line unterminated.
const TAGGED = /\[( RUN {6}| {7}OK | {2}FAILED {2}| {2}SKIPPED | DISABLED |={10}|-{10})\] (.*)$/s;
const ASSERTION = /(?::(\d+)|unknown file): (Failure|Skipped)$/;
const RUN_START = /^Running (\d+) tests? from \d+ test (?:suite|case)/;
const RUN_END = /^(\d+) tests? from \d+ test (?:suite|case)s? ran\./;
const FAILED_COUNT = /^(\d+) tests?, listed below:$/;
const SKIPPED_COUNT = /^(\d+) tests?(?:\.|, listed below:)$/;
const SUITE_FAILURE = /^(\S+): SetUpTestSuite or TearDownTestSuite$/;
const TEST_END = /^(\S+\.\S+?)(?:, where (.*?))?(?: \((\d+) ms\))?$/s;
const ENDINGS: Record<string, Status> = { OK: 'pass', FAILED: 'fail', SKIPPED: 'skip' };

export interface GoogleTestReport extends FrameworkReport {
  /** How many runs printed their summary. */
  summaries: number;
}

/** What GoogleTest's assertions have printed since the last test began or ended. */
interface Assertions {
  message: string;
  location?: Location;
  isFailure: boolean;
}

/** Reads the output of GoogleTest's default printer, also with `--gtest_brief`. */
class GoogleTestReader {
  readonly #list = new TestList();
  #isSeen = false;
  #phase: 'before' | 'running' | 'summary' = 'before';
  #planned = 0;
  #running: string | undefined;
  #assertions: Assertions | undefined;
  /** The first failure outside any test, as in a suite's set-up. */
  #stray: Assertions | undefined;
  #hasStartedTest = false;
  /** How many tests ran and were skipped in each run that ended. */
  readonly #runs: { ran: number; skipped: number; isBriefSkip: boolean }[] = [];
  /** Another run began while a test was running, so the next summary is not the test's run's. */
  #isRunInTest = false;
  /** The highest count of failed tests in a summary. It is 0 if only a set-up failed. */
  #failed: number | undefined;
  /**
   * A summary seen while a test is running. It is the test's own output if the test then ends, and
   * otherwise the line that ended the test was lost.
   */
  #summaryInTest: { failed?: number } | undefined;

  read(line: string): void {
    const [, tag, rest = ''] = (line.includes('] ') && TAGGED.exec(line)) || [];
    if (tag === undefined) this.#readUntagged(line);
    else if (this.#running === undefined) this.#readBetweenTests(tag.trim(), rest);
    else this.#readInTest(tag.trim(), rest);
  }

  #readUntagged(line: string): void {
    const match = (line.endsWith('Failure') || line.endsWith('Skipped')) && ASSERTION.exec(line);
    const isFailure = Boolean(match && match[2] === 'Failure');
    if (match && (!this.#assertions || (isFailure && !this.#assertions.isFailure))) {
      const location = { file: line.slice(0, match.index), line: Number(match[1]) };
      this.#assertions = { message: '', location: match[1] ? location : undefined, isFailure };
    } else if (this.#assertions)
      this.#assertions.message = withLine(this.#assertions.message, line);
  }

  #readInTest(tag: string, rest: string): void {
    const name = this.#running ?? '';
    const status = ENDINGS[tag];
    const after = rest.startsWith(name) ? rest.slice(name.length) : undefined;
    if (status && after !== undefined && /^(?:$|, where | \(\d+ ms\)$)/.test(after))
      return this.#endTest(name, status, rest);
    this.#isRunInTest ||= RUN_START.test(rest);
    if (this.#isRunInTest) return;
    const failed = tag === 'FAILED' ? FAILED_COUNT.exec(rest)?.[1] : undefined;
    if (Number(RUN_END.exec(rest)?.[1]) === this.#planned) this.#summaryInTest = {};
    else if (failed && this.#summaryInTest) this.#summaryInTest.failed = Number(failed);
  }

  #readBetweenTests(tag: string, rest: string): void {
    if (tag === 'FAILED') return this.#readFailed(rest);
    const assertions = this.#assertions;
    if (this.#phase === 'running' && assertions?.isFailure) this.#stray ??= assertions;
    this.#assertions = undefined;
    const [planned, ran] = [RUN_START.exec(rest)?.[1], RUN_END.exec(rest)?.[1]];
    const [skipped, lastRun] = [tag === 'SKIPPED' && SKIPPED_COUNT.exec(rest), this.#runs.at(-1)];
    if (planned) this.#startRun(Number(planned));
    else if (ran) this.#endRun(Number(ran), assertions);
    else if (skipped && lastRun) lastRun.skipped = Number(skipped[1]);
    else if (this.#phase !== 'running') return;
    else if (tag === 'RUN') [this.#running, this.#hasStartedTest] = [rest, true];
    else if (tag === 'DISABLED')
      this.#list.add({ name: rest, status: 'skip', message: 'disabled' });
  }

  #startRun(planned: number): void {
    [this.#isSeen, this.#phase, this.#planned] = [true, 'running', planned];
    this.#hasStartedTest = false;
  }

  /** GoogleTest counts its tests as run even if a global environment has skipped them all. */
  #endRun(count: number, assertions: Assertions | undefined): void {
    const isBrief = this.#phase !== 'running';
    // The brief printer shows a failed set-up only by an assertion that no failed test follows.
    if (isBrief && assertions?.isFailure) this.#addFixture('a set-up or tear-down', assertions);
    const ran = isBrief || this.#hasStartedTest ? count : 0;
    this.#runs.push({ ran, skipped: 0, isBriefSkip: isBrief && assertions?.isFailure === false });
    [this.#isSeen, this.#phase] = [true, 'summary'];
  }

  #addFixture(name: string, assertions: Assertions | undefined): void {
    const { message = '', location } = assertions ?? {};
    this.#list.add({ name, status: 'fail', message, location });
  }

  #readFailed(rest: string): void {
    const count = FAILED_COUNT.exec(rest)?.[1];
    const suite = SUITE_FAILURE.exec(rest)?.[1];
    const name = TEST_END.exec(rest)?.[1];
    if (name && this.#assertions) {
      // The brief printer announces neither the run nor a test.
      this.#isSeen = true;
      this.#endTest(name, 'fail', rest);
    } else if (this.#phase !== 'summary') return;
    else if (count) this.#failed = Math.max(this.#failed ?? 0, Number(count));
    else if (suite) {
      this.#addFixture(`${suite} (set-up or tear-down)`, this.#stray);
      this.#stray = undefined;
    }
  }

  #endTest(name: string, status: Status, rest: string): void {
    const [, , parameters, ms] = TEST_END.exec(rest) ?? [];
    const { message = '', location } = (status !== 'pass' && this.#assertions) || {};
    this.#list.add({
      name,
      status,
      message: parameters ? withLine(message.trimEnd(), `where ${parameters}`) : message,
      durationMs: ms === undefined ? undefined : Number(ms),
      location,
    });
    this.#running = this.#assertions = this.#summaryInTest = undefined;
    this.#isRunInTest = false;
  }

  finish(): GoogleTestReport | undefined {
    if (!this.#isSeen) return undefined;
    const { tests, total, failed } = this.#list.contents();
    const summary = this.#summaryInTest ?? { failed: this.#failed };
    const isFinished = this.#phase === 'summary' || this.#summaryInTest !== undefined;
    const { message, location } = this.#assertions ?? {};
    const running = this.#running ? { name: this.#running, message, location } : undefined;
    const stray = this.#stray?.message.trim().split('\n', 2).join(' ');
    const isOutsideTests = summary.failed === 0 && failed === 0;
    // A skip that the summary does not count came from an environment.
    const runs = this.#runs.filter(({ isBriefSkip, skipped }) => !isBriefSkip || skipped > 0);
    const most = runs.reduce((count, { ran }) => Math.max(count, ran), 0);
    return {
      tests,
      summaries: this.#runs.length,
      total: Math.max(total, this.#summaryInTest ? this.#planned : most),
      isAllSkipped: most > 0 && runs.every(({ ran, skipped }) => ran === skipped),
      failed: Math.max(failed, summary.failed ?? 0),
      unfinished: isFinished ? undefined : { running },
      fault: isOutsideTests ? `failed outside any test${stray ? `: ${stray}` : ''}` : undefined,
    };
  }
}

/** Returns undefined if the lines hold no report of GoogleTest's. */
export function parseGoogleTest(lines: Iterable<string>): GoogleTestReport | undefined {
  const reader = new GoogleTestReader();
  for (const line of lines) reader.read(line);
  return reader.finish();
}
