import type { HintSubject } from '../../diagnose/hints/symptoms.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import type { RunnableJob } from '../../sources/job.ts';
import { executorFor } from '../../toolchain/executors.ts';
import type { Engine } from '../engine.ts';
import type { Evaluation } from './evaluate.ts';

/** Lets a hint check its guess, by running the job again with other flags or with a log. */
export function retrierOf(
  engine: Engine,
  job: RunnableJob,
  evaluateOnce: (job: RunnableJob, wantsStrace: boolean) => Promise<Evaluation>,
): HintSubject['retry'] {
  const { toolchain, variant } = job;
  return async (changes, wantsStrace) => {
    const sources = { ...job.test.sources, ...changes };
    try {
      const build = await engine.builder.plan({ toolchain, opt: variant.opt, ...sources });
      const executor = {
        ...(await executorFor(engine.toolRunner, toolchain, sources)),
        isConfined: true,
      };
      const changed = { ...job, test: { ...job.test, sources }, build, executor };
      const { result, finding } = await evaluateOnce(changed, wantsStrace);
      return { hasPassed: result.status === 'pass', finding, strace: result.strace ?? '' };
    } catch (error) {
      // The failure is still reported, only without the hint.
      if (error instanceof Cancelled || error instanceof UserError) return undefined;
      throw error;
    }
  };
}
