// A test that fails in an enclosure runs again in its turn, since the enclosure may be the cause. That
// must not give a flaky test a second chance, so it is first tried once more where it failed.
import { isFailure, isProblem, keyOf, type Status } from '../model/result.ts';
import type { RunnableJob, Stint } from '../sources/job.ts';
import type { Evaluation } from './evaluate/evaluate.ts';

const VARIES =
  'it passed when it ran again, so it is flaky. Look into it with -j 1 and --repeat, which also give stacks';

const hasFailedOnce = (status: Status): boolean => isFailure(status) || status === 'flaky';

export class EnclosedFailures {
  /** Failures that the enclosure did not cause, since the same test then passed in it. */
  readonly #failures = new Map<string, Evaluation>();

  async evaluate(
    job: RunnableJob,
    stint: Stint,
    run: () => Promise<Evaluation>,
  ): Promise<Evaluation> {
    const [key, isEnclosed] = [keyOf(job.key), stint.isEnclosed];
    const evaluation = await run();
    const { result, outcome } = evaluation;
    if (!isEnclosed) {
      const earlier = stint.wasEnclosureTrue ? this.#failures.get(key) : undefined;
      if (!earlier || isProblem(result.status) || result.status === 'flaky') return evaluation;
      return { ...earlier, result: { ...earlier.result, hint: VARIES } };
    }
    if (hasFailedOnce(result.status) && !isProblem((await run()).result.status))
      this.#failures.set(key, evaluation);
    // A test that is meant to fail may have done so only because of the enclosure.
    if (outcome?.kind !== 'exited' || outcome.code !== 0) stint.noteFailure();
    return evaluation;
  }
}
