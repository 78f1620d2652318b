// Decides whether an enclosure has caused a test's failure, or the test is flaky.
import { now } from '../host/process/clock.ts';
import { memo } from '../model/collections.ts';
import { Cancelled, undefinedOn } from '../model/errors.ts';
import { isFailure, isProblem, keyOf } from '../model/result.ts';
import type { RunnableJob, Stint } from '../sources/job.ts';
import type { Evaluation } from './evaluate/evaluate.ts';
import { confirmPass, passesToOutweigh, withFlakyHint } from './evaluate/second-chance.ts';

type Evaluate = (isRetry: boolean) => Promise<Evaluation>;

/** How long to go on trying in the enclosure. Each try there saves runs that have real side effects. */
const TRYING_MS = 1000;

interface EnclosedFailure {
  evaluation: Evaluation;
  /** How often the test has failed there. */
  count: number;
  /** It has passed there as well, so the enclosure is not the cause. */
  isFlaky: boolean;
}

async function tryAgain(failure: EnclosedFailure, run: Evaluate): Promise<void> {
  const deadline = now() + TRYING_MS;
  do {
    if (isProblem((await run(true)).result.status)) failure.count++;
    else failure.isFlaky = true;
  } while (!failure.isFlaky && now() < deadline && passesToOutweigh(failure.count) > 1);
}

export class EnclosedFailures {
  readonly #failures = new Map<string, EnclosedFailure>();
  readonly #retries = new Map<Stint, Promise<void>[]>();

  async evaluate(job: RunnableJob, stint: Stint, run: Evaluate): Promise<Evaluation> {
    const { isEnclosed } = stint;
    const evaluation = await run(false);
    const { result, outcome } = evaluation;
    if (!isEnclosed) {
      const earlier = stint.wasEnclosureTrue ? this.#failures.get(keyOf(job.key)) : undefined;
      if (!earlier || isProblem(result.status)) return evaluation;
      if (earlier.isFlaky) return withFlakyHint(earlier.evaluation);
      return confirmPass(evaluation, passesToOutweigh(earlier.count), () => run(true));
    }
    const tries = memo(this.#retries, stint, () => []);
    const isFlaky = result.status === 'flaky';
    if (isFlaky || isFailure(result.status)) {
      const failure = { evaluation, count: 1, isFlaky };
      this.#failures.set(keyOf(job.key), failure);
      if (!isFlaky) tries.push(tryAgain(failure, run).catch(undefinedOn(Cancelled)));
    }
    if (result.status === 'pass' && outcome?.kind === 'exited' && outcome.code === 0)
      return evaluation;
    // To drop the stint would cut every other test's tries short.
    for (const one of tries) await one;
    // Even a test that is meant to fail may have done so only because of the enclosure.
    stint.noteFailure();
    return evaluation;
  }
}
