import { filesNamedBy } from '../build/inputs/named.ts';
import { commandLineOf } from '../execute/start.ts';
import { cacheKeyOf } from '../host/cache/digest.ts';
import type { Snapshot } from '../host/cache/snapshot.ts';
import { isRunnable, isSkipped, launchOf, type Job, type RunnableJob } from '../plan/job.ts';
import type { Engine } from './engine.ts';

/** What a run reads besides its program. */
export function filesReadBy({ executor, test }: RunnableJob, snapshot: Snapshot): string[] {
  const { args, env } = test.invocation;
  const { outputFile } = test.expectation;
  const words = [...executor.emulator.slice(1), ...args, ...env.map(([, value]) => value)];
  return [...filesNamedBy(words, snapshot), ...(outputFile ? [outputFile] : [])];
}

/** For each job, a digest of all that its result depends on. */
export class Fingerprints {
  readonly snapshot: Snapshot;
  /** The part that does not depend on the build. It is taken before any case runs. */
  readonly #launches = new Map<Job, string>();

  private constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  static async of(jobs: Job[], { settings, toolRunner }: Engine): Promise<Fingerprints> {
    const { snapshot } = toolRunner;
    const fingerprints = new Fingerprints(snapshot);
    for (const job of jobs.filter(isRunnable)) {
      const [emulator] = job.executor.emulator;
      const { env, stdin, timeoutMs } = job.test.invocation;
      const { ending, xfail } = job.test.expectation;
      const launch = cacheKeyOf(
        emulator && (await toolRunner.identify(emulator)),
        commandLineOf(launchOf(job, '')),
        [env, stdin && Buffer.from(stdin).toString('latin1'), timeoutMs],
        [ending?.kind === 'build-error' ? ending.pattern.source : ending, xfail, settings.repeat],
        filesReadBy(job, snapshot).map((file) => snapshot.hashOf(file)),
      );
      fingerprints.#launches.set(job, launch.slice(0, 24));
    }
    return fingerprints;
  }

  /**
   * Undefined while the inputs of the job's build are not known, so that it runs. A build learns
   * them as it goes, so ask again afterwards.
   */
  get(job: Job): string | undefined {
    if (isSkipped(job)) return cacheKeyOf('skip', job.reason);
    const launch = this.#launches.get(job);
    return launch && job.build.cacheKey && job.build.cacheKey.slice(0, 24) + launch;
  }

  /** The same after the job has run. A file that was saved meanwhile may have been read in either state. */
  getAfterRun(job: Job): string | undefined {
    const files = isSkipped(job) ? [] : filesReadBy(job, this.snapshot);
    return files.every((file) => this.snapshot.isUnchanged(file)) ? this.get(job) : undefined;
  }
}
