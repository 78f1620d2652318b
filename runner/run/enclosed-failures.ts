// A test that fails in an enclosure runs again in its turn, since the enclosure may be the cause. That
// must not give a flaky test a second chance, so it is first tried once more where it failed.
import { memo } from '../model/collections.ts';
import { Cancelled, undefinedOn } from '../model/errors.ts';
import { isFailure, isProblem, keyOf } from '../model/result.ts';
import type { RunnableJob, Stint } from '../sources/job.ts';
import type { Evaluation } from './evaluate/evaluate.ts';

const VARIES =
  'it passed when it ran again, so it is flaky. Look into it with -j 1 and --repeat, which also give stacks';

type Evaluate = (isSecondTry: boolean) => Promise<Evaluation>;

export class EnclosedFailures {
  /** Failures that the enclosure did not cause, since the same test then passed in it. */
  readonly #failures = new Map<string, Evaluation>();
  readonly #secondTries = new Map<Stint, Promise<void>[]>();

  async evaluate(job: RunnableJob, stint: Stint, run: Evaluate): Promise<Evaluation> {
    const { isEnclosed } = stint;
    const evaluation = await run(false);
    const { result, outcome } = evaluation;
    if (!isEnclosed) {
      const earlier = stint.wasEnclosureTrue ? this.#failures.get(keyOf(job.key)) : undefined;
      return earlier && !isProblem(result.status) ? earlier : evaluation;
    }
    const keep = (): void =>
      void this.#failures.set(keyOf(job.key), {
        ...evaluation,
        result: { ...result, hint: VARIES },
      });
    const tries = memo(this.#secondTries, stint, () => []);
    if (result.status === 'flaky') keep();
    else if (isFailure(result.status))
      tries.push(
        run(true).then(
          (again) => (isProblem(again.result.status) ? undefined : keep()),
          undefinedOn(Cancelled),
        ),
      );
    if (result.status === 'pass' && outcome?.kind === 'exited' && outcome.code === 0)
      return evaluation;
    // To drop the stint would cut every second try short.
    for (const one of tries) await one;
    // Even a test that is meant to fail may have done so only because of the enclosure.
    stint.noteFailure();
    return evaluation;
  }
}
