import type { Settings } from '../config/settings.ts';
import { UserError } from '../model/errors.ts';
import { canBeCase } from '../model/text/language.ts';
import { showStep } from '../report/terminal/steps.ts';
import { withEngine, type Engine, type EngineOptions } from '../run/engine.ts';
import { onlyJobOf } from '../run/one-test.ts';
import { planRun } from '../run/plan.ts';
import { requireCases } from '../sources/choose.ts';
import type { RunnableJob } from '../sources/job.ts';

/** Plans the one case that `reduce` or `bisect` studies, and hands it to `work`. */
export async function withFailingCase<T>(
  command: string,
  settings: Settings,
  hooks: EngineOptions,
  work: (engine: Engine, job: RunnableJob) => Promise<T>,
): Promise<T> {
  const refusal = `${command} takes a case in C or C++. Name a .c or .cpp file.`;
  requireCases(settings, refusal);
  return withEngine(settings, hooks, async (engine) => {
    const job = onlyJobOf(await planRun(engine));
    if (!canBeCase(job.test.file)) throw new UserError(refusal);
    return work(engine, job);
  }).finally(() => showStep(undefined));
}
