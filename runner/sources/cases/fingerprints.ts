import { filesNamedBy } from '../../build/inputs/named.ts';
import { optionsAffecting } from '../../config/settings.ts';
import { cacheKeyOf, digestOf } from '../../host/cache/digest.ts';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isScript } from '../../host/files/scripts.ts';
import { groupBy, memo } from '../../model/collections.ts';
import { dataFilesOf } from '../../model/test.ts';
import { runsUnderQemu } from '../../platforms/choose.ts';
import type { Executor } from '../../platforms/executor.ts';
import { commandLineOf } from '../../platforms/start.ts';
import type { SourceContext } from '../context.ts';
import { isRunnable, isSkipped, launchOf, mustAgree, type Job, type RunnableJob } from '../job.ts';
import type { Fingerprints } from '../source.ts';
import { dataLayoutOf, plainTest } from './for-digests.ts';

/** The user's files that the test and its tuple name, as opposed to those that a tool finds. */
export const filesGivenFor = ({ test, variant }: Job): string[] =>
  [
    test.file,
    test.expectation.outputFile,
    test.invocation.stdinFile,
    ...test.sources.files,
    ...(variant.tuple.own?.runtime ?? []),
  ].filter((file) => file !== undefined);

/**
 * Lists the files besides the program that a test's run depends on: its expected output, its
 * data, and any that its arguments, environment or emulator options name.
 */
export function filesReadBy({ executor, test }: RunnableJob, snapshot: Snapshot): string[] {
  const { args, env } = test.invocation;
  const { outputFile } = test.expectation;
  const words = [...executor.emulator.slice(1), ...args, ...env.map(([, value]) => value)];
  return [
    ...filesNamedBy(words, snapshot),
    ...(outputFile ? [outputFile] : []),
    ...dataFilesOf(test.invocation),
  ];
}

const mayOpenFiles = ({ build, executor }: RunnableJob): boolean =>
  !executor.reachesOnlyItsFolder && build.inputs.some((step) => step.mayOpenFiles);

/** Any other command may be a wrapper, and nothing tells what that runs or reads. */
const isRealQemu = ({ variant }: RunnableJob, emulator: string): boolean =>
  runsUnderQemu(variant.tuple) && !isScript(emulator);

/** Digests all that each case's result depends on, for `--changed` and `--watch` to compare. */
export async function fingerprintCases(
  { settings, toolRunner }: SourceContext,
  jobs: Job[],
): Promise<Fingerprints> {
  const { snapshot } = toolRunner;
  const options = digestOf(optionsAffecting(settings, 'build', 'run', 'strictness'));
  // With --agree, a pass depends on which variants ran, so they are part of the fingerprint.
  const voters = new Map(
    Array.from(
      groupBy(jobs.filter(mustAgree), ({ key }) => key.case),
      ([id, alike]) => [
        id,
        digestOf(
          alike.map(({ key }) => key),
          settings.shard,
        ),
      ],
    ),
  );
  // The part of each fingerprint that does not depend on the build is taken before any case runs.
  const launches = new Map<Job, string>();
  const isKnownEmulator = new Map<Executor, boolean>();
  for (const job of jobs.filter(isRunnable)) {
    const [emulator] = job.executor.emulator;
    if (emulator && !memo(isKnownEmulator, job.executor, () => isRealQemu(job, emulator))) continue;
    const launch = cacheKeyOf(
      options,
      emulator && (await toolRunner.digestOfTool(emulator)),
      commandLineOf(launchOf(job, { file: '' })),
      // The build's key has the sources, and tags only select.
      { ...plainTest(job.test), sources: undefined, tags: undefined },
      dataLayoutOf(job.test, snapshot),
      filesReadBy(job, snapshot).map((file) => snapshot.hashOf(file)),
      mustAgree(job) && voters.get(job.key.case),
    );
    launches.set(job, launch.slice(0, 24));
  }

  function get(job: Job): string | undefined {
    if (isSkipped(job)) return cacheKeyOf('skip', job.reason);
    // A dynamic program may load libraries that its link never saw.
    if (job.test.sources.isDynamic || mayOpenFiles(job)) return undefined;
    const launch = launches.get(job);
    return launch && job.build.cacheKey && job.build.cacheKey.slice(0, 24) + launch;
  }
  return {
    get,
    getAfterRun(job) {
      const files = isSkipped(job) ? [] : filesReadBy(job, snapshot);
      return files.every((file) => snapshot.isUnchanged(file)) ? get(job) : undefined;
    },
  };
}
