// Chooses the jobs that may run in a series, which docs/internals.md describes.
import { ARCH_FOLDER } from '../build/compiler-flags.ts';
import { isFile } from '../host/files/files.ts';
import { packagePath } from '../host/package.ts';
import { groupBy } from '../model/collections.ts';
import { undefinedOn, Cancelled, UserError } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';
import { LONGEST_SERIES } from '../platforms/executor.ts';
import { isRunnable, mustAgree, type Job, type RunnableJob } from '../sources/job.ts';
import type { Fingerprints } from '../sources/source.ts';
import type { Engine } from './engine.ts';
import type { SeriesOffer } from './evaluate/in-series.ts';
import type { History } from './history.ts';

/** No linker puts a program this high, and every tuple's code can still reach it. */
const LOADER_ADDRESS = '0x30000000';

function needsOnlyItsProgram(job: RunnableJob): boolean {
  const { args, env, stdin, data, cwd } = job.test.invocation;
  const hasInput = args.length + env.length > 0 || (stdin ?? data ?? cwd) !== undefined;
  return !hasInput && !job.test.sources.sanitizers?.length && !mustAgree(job);
}

/** Gives the path of the program that runs a tuple's series, unless it cannot be built. */
async function buildLoader(
  { toolchains, builder, slots, workspace }: Engine,
  tuple: Tuple,
): Promise<string | undefined> {
  const headers = `${ARCH_FOLDER}/${tuple.arch}`;
  if (tuple.own || !isFile(`${headers}/series.h`)) return undefined;
  const choice = await toolchains.choose(tuple, undefined, 'freestanding');
  if ('unfit' in choice || choice.fault) return undefined;
  const { toolchain } = choice;
  const option = (toolchain.linker?.kind ?? 'bfd') === 'bfd' ? '-Ttext-segment' : '--image-base';
  const build = await builder.plan({
    toolchain,
    opt: '2',
    files: [packagePath('toolchains/series/series.c')],
    cflags: [`-I${headers}`],
    ldflags: [`-Wl,${option}=${LOADER_ADDRESS}`],
  });
  await build.prepare();
  const built = await slots.use('run', () => build.finish(workspace.newFolder()));
  return built.kind === 'built' ? built.file : undefined;
}

/** Gives an offer for each job that has passed with all the same inputs, those of one tuple together. */
export async function planSeries(
  engine: Engine,
  quickJobs: Job[],
  history: History,
  fingerprints: Fingerprints,
): Promise<Map<Job, SeriesOffer>> {
  const { strace, update } = engine.settings;
  const candidates = (strace || update ? [] : quickJobs).filter(isRunnable).flatMap((job) => {
    const passedHash = history.hashForSeries(job, fingerprints.get(job));
    return passedHash && needsOnlyItsProgram(job) ? [{ job, passedHash }] : [];
  });
  const offers = Array.from(
    groupBy(candidates, ({ job }) => job.variant.tuple),
    async ([tuple, alike]): Promise<[Job, SeriesOffer][]> => {
      const runInSeries = alike[0]?.job.executor.runInSeries;
      if (!runInSeries || alike.length < LONGEST_SERIES) return [];
      const run = await runInSeries(() =>
        buildLoader(engine, tuple).catch(undefinedOn(Cancelled, UserError)),
      );
      if (!run) return [];
      return alike.map(({ job, passedHash }) => [
        job,
        { run, passedHash, decline: () => history.keepOutOfSeries(job) },
      ]);
    },
  );
  return new Map((await Promise.all(offers)).flat());
}
