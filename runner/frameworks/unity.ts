import { TestList } from '../judge/test-list.ts';
import type { FrameworkReport } from '../model/framework-report.ts';
import type { InnerTest, Status } from '../model/result.ts';

/** The rest of `FILE:LINE:NAME:STATUS: MESSAGE`. A name's arguments may hold colons. */
const RESULT =
  /:(\d+):([^:(]*(?:\(.{0,500}?\))?):(PASS|FAIL|IGNORE)(?::(.*?))?(?: \((\d+) ms\))?$/s;
const SUMMARY = /^(\d+) Tests (\d+) Failures (\d+) Ignored$/;
const RULE = '-----------------------';
const FIXTURE_RUN = /Unity test run \d+ of \d+$/;
const FIXTURE_TEST = /^(IGNORE_)?(TEST\(\w+, \w+\))/;
const FIXTURE_PASS = / PASS(?: \((\d+) ms\))?$/;
const ENDINGS: Record<string, Status> = { PASS: 'pass', FAIL: 'fail', IGNORE: 'skip' };

export interface UnityReport extends FrameworkReport {
  summaries: number;
}

const millisecondsOf = (text: string | undefined): number | undefined =>
  text === undefined ? undefined : Number(text);

/** Reads Unity's output, and that of its fixture extension with or without `-v`. */
class UnityReader {
  /** Everything that was printed, and the same without failures that a summary does not count. */
  readonly #printed = new TestList();
  readonly #unfailed = new TestList();
  #isSeen = false;
  #isRunning = false;
  #previous = '';
  /** The test that the verbose fixture format has announced. */
  #announced: string | undefined;
  #failed = 0;
  #total = 0;
  #ignored = 0;
  #mostInOneRun = 0;
  #results = 0;
  #summaries = 0;
  #isFixture = false;
  #passingFile: string | undefined;

  read(line: string): void {
    const summary = this.#previous === RULE && SUMMARY.exec(line);
    this.#previous = line;
    if (summary) return this.#endRun(Number(summary[1]), Number(summary[2]), Number(summary[3]));
    if (line.includes('Unity test run') && FIXTURE_RUN.test(line))
      this.#isSeen = this.#isRunning = this.#isFixture = true;
    const [announcement = '', ignored, name] = (this.#isFixture && FIXTURE_TEST.exec(line)) || [];
    if (name && ignored) return this.#add({ name, status: 'skip', message: '' });
    if (name) this.#announced = name;
    if (/PASS|FAIL|IGNORE/.test(line)) this.#readResult(line.slice(announcement.length));
  }

  #readResult(text: string): void {
    const result = RESULT.exec(text);
    if (result) {
      const [, line, printedName, word = '', message = '', ms] = result;
      const name = printedName || this.#announced;
      const location = { file: text.slice(0, result.index), line: Number(line) };
      const status = ENDINGS[word] ?? 'fail';
      if (status === 'pass') this.#passingFile = location.file;
      if (name) this.#add({ name, status, message, durationMs: millisecondsOf(ms), location });
      return;
    }
    const [name, pass] = [this.#announced, FIXTURE_PASS.exec(text)];
    if (name && pass)
      this.#add({ name, status: 'pass', message: '', durationMs: millisecondsOf(pass[1]) });
  }

  #add(test: InnerTest): void {
    this.#isSeen = this.#isRunning = true;
    this.#announced = undefined;
    this.#results++;
    this.#printed.add(test);
    if (test.status !== 'fail') this.#unfailed.add(test);
  }

  #endRun(total: number, failed: number, ignored: number): void {
    [this.#isSeen, this.#isRunning, this.#announced] = [true, false, undefined];
    this.#summaries++;
    this.#total += total;
    this.#ignored += ignored;
    this.#mostInOneRun = Math.max(this.#mostInOneRun, total);
    this.#failed = Math.max(this.#failed, failed);
  }

  /**
   * Whether the failures that were printed are real. A summary overrules them, as a test may print
   * such a line itself, unless a second `UNITY_BEGIN` has plainly reset the counts.
   */
  #areFailuresReal(printed: InnerTest[]): boolean {
    if (this.#failed > 0 || this.#isRunning) return true;
    const isOwn = ({ name, location }: InnerTest): boolean =>
      !this.#unfailed.has(name) && location?.file === this.#passingFile;
    return this.#results > this.#total && printed.some(isOwn);
  }

  finish(): UnityReport | undefined {
    if (!this.#isSeen) return undefined;
    const printed = this.#printed.contents();
    const { tests, total, failed } = this.#areFailuresReal(printed.tests)
      ? printed
      : this.#unfailed.contents();
    const running = this.#announced === undefined ? undefined : { name: this.#announced };
    return {
      tests,
      summaries: this.#summaries,
      // Only the fixture's brief format leaves tests without a line of their own.
      total: this.#results >= this.#total ? total : Math.max(total, this.#mostInOneRun),
      failed: Math.max(failed, this.#failed),
      isAllSkipped: this.#total > 0 && this.#ignored === this.#total,
      unfinished: this.#isRunning ? { running } : undefined,
    };
  }
}

/** Returns undefined if the lines hold no report of Unity's. */
export function parseUnity(lines: Iterable<string>): UnityReport | undefined {
  const reader = new UnityReader();
  for (const line of lines) reader.read(line);
  return reader.finish();
}
