import { filesNamedBy } from '../../build/inputs/named.ts';
import { cacheKeyOf, digestOf } from '../../host/cache/digest.ts';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isScript } from '../../host/files/scripts.ts';
import { groupBy, memo } from '../../model/collections.ts';
import { dataFilesOf } from '../../model/test.ts';
import { runsUnderQemuUser } from '../../platforms/choose.ts';
import type { Executor } from '../../platforms/executor.ts';
import { commandLineOf } from '../../platforms/start.ts';
import type { Engine } from '../../run/engine.ts';
import { isRunnable, isSkipped, launchOf, mustAgree, type Job, type RunnableJob } from '../job.ts';
import { dataLayoutOf } from './data-layout.ts';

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

export const mayOpenFiles = ({ build }: RunnableJob): boolean =>
  build.inputs.some((step) => step.mayOpenFiles);

/** Any other command may be a wrapper, and nothing tells what that runs or reads. */
const isRealQemu = ({ variant }: RunnableJob, emulator: string): boolean =>
  runsUnderQemuUser(variant.tuple) && !isScript(emulator);

/**
 * Gives each job a digest of everything that its result depends on. `--changed` and `--watch`
 * compare these to decide what to run again.
 */
export class Fingerprints {
  readonly snapshot: Snapshot;
  /** The part of each fingerprint that does not depend on the build, taken before any case runs. */
  readonly #launches = new Map<Job, string>();

  private constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  static async of(jobs: Job[], { settings, toolRunner }: Engine): Promise<Fingerprints> {
    const { snapshot } = toolRunner;
    const fingerprints = new Fingerprints(snapshot);
    // With --agree, a pass depends on which variants ran, so they are part of the fingerprint.
    const peers = new Map(
      Array.from(
        groupBy(jobs.filter(mustAgree), ({ key }) => key.case),
        ([id, voters]) => [
          id,
          digestOf(
            voters.map(({ key }) => key),
            settings.shard,
          ),
        ],
      ),
    );
    const isKnownEmulator = new Map<Executor, boolean>();
    for (const job of jobs.filter(isRunnable)) {
      const [emulator] = job.executor.emulator;
      if (emulator && !memo(isKnownEmulator, job.executor, () => isRealQemu(job, emulator)))
        continue;
      const { env, stdin, timeoutMs } = job.test.invocation;
      const { ending, xfail, knownWays, skipExit } = job.test.expectation;
      const launch = cacheKeyOf(
        emulator && (await toolRunner.digestOfTool(emulator)),
        commandLineOf(launchOf(job, '')),
        [env, stdin && Buffer.from(stdin).toString('latin1'), timeoutMs],
        [ending?.kind === 'build-error' ? ending.pattern.source : ending, xfail, settings.repeat],
        [job.test.protocol, knownWays, skipExit, dataLayoutOf(job.test, snapshot)],
        filesReadBy(job, snapshot).map((file) => snapshot.hashOf(file)),
        mustAgree(job) && peers.get(job.key.case),
      );
      fingerprints.#launches.set(job, launch.slice(0, 24));
    }
    return fingerprints;
  }

  /**
   * Returns undefined if the inputs of the job's build are not known yet, in which case the job
   * must run. Building reveals the inputs, so the answer can change afterwards.
   */
  get(job: Job): string | undefined {
    if (job.test.project) return undefined;
    if (isSkipped(job)) return cacheKeyOf('skip', job.reason);
    // A dynamic program may load libraries that its link never saw.
    if (job.test.sources.isDynamic) return undefined;
    if (mayOpenFiles(job)) return undefined;
    const launch = this.#launches.get(job);
    return launch && job.build.cacheKey && job.build.cacheKey.slice(0, 24) + launch;
  }

  /**
   * Like `get`, for a job that has run. Returns undefined if a file that the run reads has changed
   * meanwhile, since the run may have seen either version.
   */
  getAfterRun(job: Job): string | undefined {
    const files = isSkipped(job) || job.test.project ? [] : filesReadBy(job, this.snapshot);
    return files.every((file) => this.snapshot.isUnchanged(file)) ? this.get(job) : undefined;
  }
}
