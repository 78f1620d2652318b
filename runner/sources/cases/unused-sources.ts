import path from 'node:path';
import { sourcesUnusedBy } from '../../build/source-use.ts';
import { groupBy } from '../../model/collections.ts';
import { Cancelled, undefinedOn } from '../../model/errors.ts';
import type { VariantInfo } from '../../model/report.ts';
import type { Result, Status } from '../../model/result.ts';
import { compareText } from '../../model/text/words.ts';
import type { SourceContext } from '../context.ts';
import { isRunnable, requestOf, type Job, type RunnableJob } from '../job.ts';

const UNFINISHED: Status[] = ['build-error', 'error', 'cancelled'];

async function unusedOn(context: SourceContext, jobs: RunnableJob[]): Promise<string[]> {
  const { sources } = context.settings;
  // Flags can change what a source defines, so each way of building it is looked at apart.
  const groups = groupBy(jobs, ({ test }) =>
    JSON.stringify([test.mode, { ...test.sources, files: [] }]),
  );
  let unused = sources.filter((file) => !jobs.some(({ test }) => test.file === file));
  for (const group of groups.values()) {
    if (unused.length === 0) break;
    const programs = group.map((job) => ({ request: requestOf(job), build: job.build }));
    unused = await sourcesUnusedBy(context, programs, sources, unused);
  }
  return unused;
}

/**
 * Adds to each variant the files of `--sources` that no case used there. `results` is undefined for
 * a run that left cases out or stopped early, which cannot tell.
 */
export async function withUnusedSources(
  context: SourceContext,
  suites: VariantInfo[],
  results: Map<Job, Result> | undefined,
): Promise<VariantInfo[]> {
  const { settings, cache } = context;
  async function complete(suite: VariantInfo): Promise<VariantInfo> {
    const outcomes = Array.from(results ?? []).filter(
      ([{ key }]) => key.tuple === suite.tuple && key.variant === suite.variant,
    );
    // A case that did not build or start might have used any of them.
    if (!results || outcomes.some(([, { status }]) => UNFINISHED.includes(status)))
      return { ...suite, unusedSources: [] };
    const jobs = outcomes
      .map(([job]) => job)
      .filter(isRunnable)
      .filter(({ test }) => test.expectation.ending?.kind !== 'build-error')
      .toSorted((a, b) => compareText(a.key.case, b.key.case));
    if (jobs.length === 0) return suite;
    const keys = jobs.map(({ build }) => build.cacheKey);
    const question = ['unused sources', suite.tuple, suite.variant, settings.sources, keys];
    const unused = await cache.remember(question, async () => ({
      value: await unusedOn(context, jobs),
      watched: keys.includes(undefined) ? null : [],
    }));
    return { ...suite, unusedSources: unused.map((file) => path.relative(settings.root, file)) };
  }
  return (await Promise.all(suites.map(complete)).catch(undefinedOn(Cancelled))) ?? suites;
}
