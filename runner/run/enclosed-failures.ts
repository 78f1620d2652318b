// A test that fails in an enclosure runs again in its turn, since the enclosure may be the cause. That
// must not give a flaky test a second chance, so it is first tried again where it failed.
import { now } from '../host/process/clock.ts';
import { memo } from '../model/collections.ts';
import { Cancelled, undefinedOn } from '../model/errors.ts';
import { isFailure, isProblem, keyOf } from '../model/result.ts';
import type { RunnableJob, Stint } from '../sources/job.ts';
import type { Evaluation } from './evaluate/evaluate.ts';

const VARIES =
  'it passed when it ran again, so it is flaky. Look into it with -j 1 and --repeat, which also give stacks';

type Evaluate = (isRetry: boolean) => Promise<Evaluation>;

/** How long to go on trying. A test that mostly fails needs many tries to show that it is flaky. */
const TRYING_MS = 1000;

async function passesAgain(run: Evaluate): Promise<boolean> {
  const deadline = now() + TRYING_MS;
  do if (!isProblem((await run(true)).result.status)) return true;
  while (now() < deadline);
  return false;
}

export class EnclosedFailures {
  /** Failures that the enclosure did not cause, since the same test then passed in it. */
  readonly #failures = new Map<string, Evaluation>();
  readonly #retries = new Map<Stint, Promise<void>[]>();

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
    const tries = memo(this.#retries, stint, () => []);
    if (result.status === 'flaky') keep();
    else if (isFailure(result.status))
      tries.push(
        passesAgain(run).then((isSo) => (isSo ? keep() : undefined), undefinedOn(Cancelled)),
      );
    if (result.status === 'pass' && outcome?.kind === 'exited' && outcome.code === 0)
      return evaluation;
    // To drop the stint would cut every other test's tries short.
    for (const one of tries) await one;
    // Even a test that is meant to fail may have done so only because of the enclosure.
    stint.noteFailure();
    return evaluation;
  }
}
