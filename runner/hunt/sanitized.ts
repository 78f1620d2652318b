import type { Engine } from '../run/engine.ts';
import type { RunnableJob } from '../sources/job.ts';
import { jobOn } from './failure.ts';
import { runTrial, type TrialChanges, type TrialRun } from './trial.ts';

export const compilesWithClang = ({ toolchain }: RunnableJob): boolean =>
  toolchain.compiler?.family === 'clang' && !toolchain.tuple.own?.compile;

/** Plans the job at O0 with clang, on the bundled tuple if its own has another compiler. */
export async function clangJobOf(
  engine: Engine,
  job: RunnableJob,
): Promise<RunnableJob | undefined> {
  const { tuple, cc } = job.variant;
  if (compilesWithClang(job)) return jobOn(engine, job, tuple, '0', cc === undefined ? [] : [cc]);
  const base = engine.settings.knownTuples.find(({ name }) => name === tuple.base) ?? tuple;
  const other = await jobOn(engine, job, base, '0', []);
  return other && compilesWithClang(other) ? other : undefined;
}

/**
 * Runs a clang job with the undefined-behaviour sanitizer. That does not see reads of uninitialized
 * variables, so those are filled with a pattern, which tends to change what such a program does.
 */
export const runSanitized = (
  engine: Engine,
  job: RunnableJob,
  changes: TrialChanges = {},
): Promise<TrialRun> =>
  runTrial(engine, job, {
    ...changes,
    sanitizers: ['undefined'],
    // clang compiles the peer's files too, since another compiler may have no sanitizer.
    peerCc: undefined,
    cflags: [...job.test.sources.cflags, '-ftrivial-auto-var-init=pattern'],
  });
