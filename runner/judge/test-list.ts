import { isFailure, type InnerTest, type Status } from '../model/result.ts';

/** Failures have room of their own, so that no number of passes can crowd one out. */
const MOST_LISTED = { failures: 2000, others: 20_000 };
export const MOST_FAILED_PARTS = 200;
const LONGEST_NAME = 500;
const LONGEST_MESSAGE = 2000;

/** It copies the text, since a slice of a string keeps the whole of that string in memory. */
export const cutTo = (text: string, length: number): string =>
  Buffer.from(text.length > length ? `${text.slice(0, length - 3)}...` : text).toString();

/** Adds a line to a message, unless the message is already as long as a test may keep. */
export const withLine = (message: string, line: string): string =>
  message.length > LONGEST_MESSAGE ? message : message ? `${message}\n${line}` : line;

/** Cuts a test's texts to the size that a result may hold. */
export const boundedTest = (test: InnerTest): InnerTest => ({
  ...test,
  name: cutTo(test.name, LONGEST_NAME),
  message: test.message && cutTo(test.message.trim(), LONGEST_MESSAGE),
  ...(test.failedParts && {
    failedParts: test.failedParts.map((part) => cutTo(part, LONGEST_NAME)),
  }),
});

const severityOf = (status: Status): number => (isFailure(status) ? 2 : Number(status !== 'skip'));

/** Collects the tests of one run in bounded memory. A repeated test keeps its first worst end. */
export class TestList {
  readonly #byName = new Map<string, InnerTest>();
  readonly #listed = { failures: 0, others: 0 };
  readonly #dropped = { failures: 0, others: 0 };

  add(test: InnerTest): void {
    const earlier = this.#byName.get(test.name);
    if (earlier && severityOf(test.status) <= severityOf(earlier.status)) return;
    const kind = isFailure(test.status) ? 'failures' : 'others';
    if (this.#listed[kind] >= MOST_LISTED[kind]) {
      this.#dropped[kind]++;
      return;
    }
    this.#listed[kind]++;
    this.#byName.set(test.name, boundedTest(test));
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** The tests that were kept, with counts that include the others. */
  contents(): { tests: InnerTest[]; total: number; failed: number } {
    const { failures, others } = this.#dropped;
    const tests = [...this.#byName.values()];
    return {
      tests,
      total: tests.length + failures + others,
      failed: this.#listed.failures + failures,
    };
  }
}
