import { filesNamedBy } from '../build/inputs/named.ts';
import { cacheKeyOf } from '../host/cache/digest.ts';
import type { Snapshot } from '../host/cache/snapshot.ts';
import type { Engine } from './engine.ts';
import { launchOf } from './shell-commands.ts';
import { isRunnable, isSkipped, type Job, type Runnable } from '../plan/job.ts';

/** What a run reads besides its program. */
export function filesReadBy(
  { emulator, options, testCase }: Runnable,
  snapshot: Snapshot,
): string[] {
  const words = [
    ...emulator.command.slice(1),
    ...options.args,
    ...options.env.map(([, value]) => value),
  ];
  return [
    ...filesNamedBy(words, snapshot),
    ...(testCase.expectedFile ? [testCase.expectedFile] : []),
  ];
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
      const { emulator, args, env, stdin, timeoutMs } = launchOf(job, '', settings);
      const { expect, xfail } = job.options;
      const launch = cacheKeyOf(
        emulator[0] && (await toolRunner.identify(emulator[0])),
        [emulator, args, env, stdin && Buffer.from(stdin).toString('latin1'), timeoutMs],
        [expect?.kind === 'build-error' ? expect.pattern.source : expect, xfail, settings.repeat],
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
    return launch && job.build.key && job.build.key.slice(0, 24) + launch;
  }

  /** The same after the job has run. A file that was saved meanwhile may have been read in either state. */
  getAfterRun(job: Job): string | undefined {
    const files = isSkipped(job) ? [] : filesReadBy(job, this.snapshot);
    return files.every((file) => this.snapshot.isUnchanged(file)) ? this.get(job) : undefined;
  }
}
