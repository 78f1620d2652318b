import type { InnerEvidence } from '../model/framework-report.ts';
import type { ObservedRun } from '../model/outcome.ts';
import { isFailure, type Verdict } from '../model/result.ts';
import { KEPT_BYTES, StreamCapture } from '../model/stream-capture.ts';
import type { Test } from '../model/test.ts';
import { PASS } from './ending.ts';
import { judgeExecution } from './execution.ts';
import { LARGEST_OUTPUT, outputMatches } from './expected-output.ts';
import { judgeInnerTests, type InnerReading } from './inner-tests.ts';

const WRONG_OUTPUT: Verdict = { status: 'fail', message: 'output differs from expected' };

const UNSTEADY_OUTPUT: Verdict = { status: 'fail', message: 'output differs from the first run' };
const OVERLONG_OUTPUT: Verdict = {
  status: 'error',
  message: 'the output is over the limit of 16 MB for --agree. Print a checksum instead.',
};

/** The settings that say how often a test runs. */
export interface AttemptRules {
  repeat: number;
  retries: number;
  update: boolean;
}

/** Describes the last attempt, which is the one that a result shows unless it is flaky. */
export interface LastAttempt<Run extends ObservedRun = ObservedRun> {
  execution: Run;
  verdict: Verdict;
  /** How many attempts there were in all. */
  count: number;
  /** The program ended as expected, so at most its output is wrong. */
  endedWell: boolean;
  outputDiffers: boolean;
  /** Every attempt ended well and printed the same, whether or not that was the expected output. */
  isSteady: boolean;
  /** The tests inside the program, if it has a framework or a protocol. */
  inner: InnerReading | undefined;
  /** For a flaky program, the first attempt that failed. */
  firstFailure?: Pick<LastAttempt<Run>, 'execution' | 'verdict' | 'endedWell' | 'outputDiffers'>;
}

/** Judges a program's runs one after another, until `--repeat` and `--retries` are satisfied. */
export class AttemptJudge<Run extends ObservedRun> {
  readonly #test: Test;
  readonly #rules: AttemptRules;
  #expected: Buffer | undefined;
  #count = 0;
  #passes = 0;
  #retriesLeft: number;
  #firstFailure: Omit<LastAttempt<Run>, 'isSteady'> | undefined;
  /** With `--update`, the other output that every attempt so far has printed. */
  #candidate: Buffer | undefined;
  #hasNewOutput = false;
  /** With `--agree`, what the first run that passed has printed. */
  #voted: Buffer | undefined;

  constructor(test: Test, expectedOutput: Buffer | undefined, rules: AttemptRules) {
    this.#test = test;
    this.#rules = rules;
    this.#expected = expectedOutput;
    this.#retriesLeft = test.expectation.xfail === undefined ? rules.retries : 0;
  }

  /** How many bytes of standard output the next run must keep uncut. */
  get stdoutLimit(): number | undefined {
    if (this.#test.expectation.mustAgree) return LARGEST_OUTPUT;
    return this.#expected && stdoutLimitFor(this.#expected, this.#rules.update);
  }

  /** Takes the next run. Returns undefined if the program must run again. */
  add(run: Run, evidence?: InnerEvidence): LastAttempt<Run> | undefined {
    const { repeat } = this.#rules;
    const attempt = this.#judgeAlone(run, evidence);
    const { stdout } = attempt.execution;
    const verdict = this.#acceptsAsNew(attempt.verdict, stdout)
      ? PASS
      : this.#judgeVote(attempt.verdict, stdout);
    if (verdict.status === 'pass')
      return ++this.#passes === repeat ? this.#concludePass({ ...attempt, verdict }) : undefined;
    // A retry that skips shows nothing, so the failure stands.
    if (verdict.status === 'skip' && this.#firstFailure)
      return { ...this.#firstFailure, count: attempt.count, isSteady: false };
    if (isFailure(verdict.status) && this.#retriesLeft-- > 0) {
      this.#firstFailure ??= attempt;
      return undefined;
    }
    const when = repeat > 1 ? ` on run ${this.#passes + 1} of ${repeat}` : '';
    return {
      ...attempt,
      verdict: { ...verdict, message: verdict.message + when },
      isSteady: false,
    };
  }

  #judgeAlone(run: Run, evidence: InnerEvidence | undefined): Omit<LastAttempt<Run>, 'isSteady'> {
    const limit = this.stdoutLimit;
    const ending = judgeExecution(this.#test, run);
    const inner = evidence && judgeInnerTests(this.#test, run, ending, evidence);
    // Output that was kept only for its report is too long to compare or to become expected.
    const stdout = inner && limit ? cutTo(limit, run.stdout) : run.stdout;
    // No report of a framework excuses what a sanitizer found.
    const isOverruled = run.finding && inner?.verdict.status !== 'fail';
    return {
      ...judgeOutput(inner && !isOverruled ? inner.verdict : ending, stdout, this.#expected),
      execution: { ...run, stdout },
      count: ++this.#count,
      inner,
    };
  }

  /**
   * With `--update`, a different output counts as the new one only if the first attempt and every
   * retry print it. The remaining repeats are then compared with that new output.
   */
  #acceptsAsNew(verdict: Verdict, stdout: StreamCapture): boolean {
    const mayUpdate = this.#rules.update && this.#test.expectation.xfail === undefined;
    const isCandidate =
      mayUpdate &&
      verdict === WRONG_OUTPUT &&
      stdout.isWhole &&
      (this.#count === 1 || this.#candidate?.equals(stdout.bytes()));
    this.#candidate = isCandidate ? stdout.bytes() : undefined;
    if (!isCandidate || this.#retriesLeft > 0) return false;
    [this.#expected, this.#candidate, this.#firstFailure] = [stdout.bytes(), undefined, undefined];
    return (this.#hasNewOutput = true);
  }

  /** With `--agree`, a test has one vote, so every run that passes must print the same, and in full. */
  #judgeVote(verdict: Verdict, stdout: StreamCapture): Verdict {
    if (!this.#test.expectation.mustAgree || verdict.status !== 'pass') return verdict;
    if (!stdout.isWhole) return OVERLONG_OUTPUT;
    this.#voted ??= stdout.bytes();
    return this.#voted.equals(stdout.bytes()) ? verdict : UNSTEADY_OUTPUT;
  }

  #concludePass(attempt: Omit<LastAttempt<Run>, 'isSteady'>): LastAttempt<Run> {
    const [{ inner }, firstFailure] = [attempt, this.#firstFailure];
    const isSteady = firstFailure === undefined;
    if (this.#hasNewOutput)
      return { ...attempt, verdict: WRONG_OUTPUT, outputDiffers: true, isSteady };
    if (isSteady) return { ...attempt, isSteady };
    return {
      ...attempt,
      verdict: {
        status: 'flaky',
        message: `passed on a retry, after ${firstFailure.verdict.message}`,
      },
      isSteady,
      inner: inner && firstFailure.inner ? withFlakyTests(inner, firstFailure.inner) : inner,
      firstFailure,
    };
  }
}

function cutTo(limit: number, stream: StreamCapture): StreamCapture {
  const cut = new StreamCapture(limit, KEPT_BYTES);
  cut.push(stream.bytes());
  return cut;
}

/** Marks the inner tests that failed in an earlier attempt, with what they said then. */
function withFlakyTests(last: InnerReading, earlier: InnerReading): InnerReading {
  const failed = new Map(
    earlier.tests.flatMap((test) => (isFailure(test.status) ? [[test.name, test]] : [])),
  );
  const tests = last.tests.map((test) => {
    const failure = failed.get(test.name);
    return failure ? { ...failure, status: 'flaky' as const } : test;
  });
  return { ...last, tests };
}

function judgeOutput(
  verdict: Verdict,
  stdout: StreamCapture,
  expected: Buffer | undefined,
): Pick<LastAttempt, 'verdict' | 'endedWell' | 'outputDiffers'> {
  const endedWell = verdict.status === 'pass';
  const outputDiffers =
    expected !== undefined && !(stdout.isWhole && outputMatches(expected, stdout.bytes()));
  return { endedWell, outputDiffers, verdict: endedWell && outputDiffers ? WRONG_OUTPUT : verdict };
}

/**
 * Returns how much output to capture. Correct output can be longer than the expected file, since
 * the addresses in it are later replaced by shorter function names.
 */
const stdoutLimitFor = (expected: Buffer, isUpdating: boolean): number =>
  isUpdating ? LARGEST_OUTPUT : Math.min(4 * expected.length + 65_536, 2 * LARGEST_OUTPUT);
