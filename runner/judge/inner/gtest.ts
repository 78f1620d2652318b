import type { Location, Status } from '../../model/result.ts';
import type { FrameworkReport } from './framework-report.ts';
import { TestList, withLine } from './test-list.ts';

// No pattern is anchored at its start, since a test may leave its last line unterminated.
const TAGGED = /\[( RUN {6}| {7}OK | {2}FAILED {2}| {2}SKIPPED | DISABLED |={10}|-{10})\] (.*)$/s;
const ASSERTION = /(?::(\d+)|unknown file): (?:Failure|Skipped)$/;
const RUN_START = /^Running (\d+) tests? from \d+ test (?:suite|case)/;
const RUN_END = /^(\d+) tests? from \d+ test (?:suite|case)s? ran\./;
const FAILED_COUNT = /^(\d+) tests?, listed below:$/;
const SUITE_FAILURE = /^(\S+): SetUpTestSuite or TearDownTestSuite$/;
const TEST_END = /^(\S+\.\S+?)(?:, where (.*?))?(?: \((\d+) ms\))?$/s;
const ENDINGS: Record<string, Status> = { OK: 'pass', FAILED: 'fail', SKIPPED: 'skip' };

/** What GoogleTest's assertions have printed since the last test began or ended. */
interface Assertions {
  message: string;
  location?: Location;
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
  #ran = 0;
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
    if (match && !this.#assertions) {
      const location = { file: line.slice(0, match.index), line: Number(match[1]) };
      this.#assertions = { message: '', location: match[1] ? location : undefined };
    } else if (this.#assertions)
      this.#assertions.message = withLine(this.#assertions.message, line);
  }

  #readInTest(tag: string, rest: string): void {
    const name = this.#running ?? '';
    const status = ENDINGS[tag];
    const after = rest.startsWith(name) ? rest.slice(name.length) : undefined;
    if (status && after !== undefined && /^(?:$|, where | \(\d+ ms\)$)/.test(after))
      return this.#endTest(name, status, rest);
    const failed = tag === 'FAILED' ? FAILED_COUNT.exec(rest)?.[1] : undefined;
    if (Number(RUN_END.exec(rest)?.[1]) === this.#planned) this.#summaryInTest = {};
    else if (failed && this.#summaryInTest) this.#summaryInTest.failed = Number(failed);
  }

  #readBetweenTests(tag: string, rest: string): void {
    if (tag === 'FAILED') return this.#readFailed(rest);
    if (this.#phase === 'running') this.#stray ??= this.#assertions;
    this.#assertions = undefined;
    const [planned, ran] = [RUN_START.exec(rest)?.[1], RUN_END.exec(rest)?.[1]];
    if (planned) [this.#isSeen, this.#phase, this.#planned] = [true, 'running', Number(planned)];
    else if (ran) [this.#isSeen, this.#phase, this.#ran] = [true, 'summary', Number(ran)];
    else if (this.#phase !== 'running') return;
    else if (tag === 'RUN') this.#running = rest;
    else if (tag === 'DISABLED')
      this.#list.add({ name: rest, status: 'skip', message: 'disabled' });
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
      const fixture = `${suite} (set-up or tear-down)`;
      this.#list.add({ name: fixture, status: 'fail', message: '', ...this.#stray });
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
  }

  finish(): FrameworkReport | undefined {
    if (!this.#isSeen) return undefined;
    const { tests, total, failed } = this.#list.contents();
    const summary = this.#summaryInTest ?? { failed: this.#failed };
    const isFinished = this.#phase === 'summary' || this.#summaryInTest !== undefined;
    const running = this.#running ? { name: this.#running, ...this.#assertions } : undefined;
    const stray = this.#stray?.message.trim().split('\n', 2).join(' ');
    const isOutsideTests = summary.failed === 0 && failed === 0;
    return {
      tests,
      total: Math.max(total, this.#summaryInTest ? this.#planned : this.#ran),
      failed: Math.max(failed, summary.failed ?? 0),
      unfinished: isFinished ? undefined : { running },
      fault: isOutsideTests ? `failed outside any test${stray ? `: ${stray}` : ''}` : undefined,
    };
  }
}

/** Returns undefined if the lines hold no report of GoogleTest's. */
export function parseGoogleTest(lines: Iterable<string>): FrameworkReport | undefined {
  const reader = new GoogleTestReader();
  for (const line of lines) reader.read(line);
  return reader.finish();
}
