import { likelyOutFolder } from '../../config/open-config.ts';
import type { Settings } from '../../config/settings.ts';
import { CACHE_IN_USE } from '../../host/cache/cache-folder.ts';
import { BUILD_SYSTEMS } from '../../model/build-system.ts';
import { messageOf, NothingToRerun, UserError } from '../../model/errors.ts';
import type { Reporter } from '../../model/events.ts';
import { exitStatusOf } from '../../model/report.ts';
import { UsersFileInTheWay } from '../../report/folder/own-files.ts';
import { markUnfinished, withdrawReports } from '../../report/folder/write.ts';
import { createReporter } from '../../report/reporters.ts';
import { runTests } from '../../run/run.ts';
import type { WatchOptions } from '../../run/watch/loop.ts';
import { buildSystemIn } from '../../sources/tree/project.ts';
import type { Flags } from '../flags.ts';
import { withSmallHeap } from '../heap.ts';
import { interruptible } from '../interrupt.ts';
import { complain, say, warn } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';
import { showStep } from '../step-progress.ts';

/**
 * Chooses how to withdraw the last run's reports. A run with `--out` or `--shard` is likely to be
 * merged, so it leaves an unfinished report for `merge` to notice even if the folder had none.
 */
export const withdrawalFor = ({ out, shard }: Flags): typeof withdrawReports =>
  out === undefined && shard === undefined ? withdrawReports : markUnfinished;

export function test(paths: string[], flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    try {
      const settings = await settingsFrom(paths, flags);
      withdrawalFor(flags)(settings.out);
      hintAtProject(settings);
      (process as NodeJS.EventEmitter).emit(CACHE_IN_USE, settings.cacheDir);
      return await (flags.watch
        ? watch(settings, paths, flags, signal)
        : testOnce(settings, flags, signal));
    } catch (error) {
      if (!(error instanceof NothingToRerun)) await withdrawTestReports(error, flags);
      throw error;
    }
  });
}

/** A project's owner who types a bare `kit-rt test` most likely wants the project's own tests. */
function hintAtProject({
  project,
  hasNamedPaths,
  configFile,
  isBundledByDefault,
  cwd,
}: Settings): void {
  if (project || hasNamedPaths || (configFile !== undefined && !isBundledByDefault)) return;
  const system = buildSystemIn(cwd);
  if (system)
    complain(
      `hint: this is a ${BUILD_SYSTEMS[system].title} project. "kit-rt test --${system} ." runs its own tests.`,
    );
}

export const reporterFor = (settings: Settings, flags: Flags): Reporter =>
  withSmallHeap(createReporter({ ...flags, ...settings }));

async function testOnce(settings: Settings, flags: Flags, signal: AbortSignal): Promise<number> {
  const report = await runTests(settings, {
    reporter: reporterFor(settings, flags),
    signal,
    warn,
    showProgress: showStep,
  });
  return report ? exitStatusOf(report) : 2;
}

async function watch(
  first: Settings,
  paths: string[],
  flags: Flags,
  signal: AbortSignal,
): Promise<number> {
  if (first.updateKnown)
    throw new UserError(
      '--update-known cannot go with --watch, as it would excuse every slip that you save. Drop one of them.',
    );
  const options: WatchOptions = {
    signal,
    warn,
    showProgress: showStep,
    // Each run overwrites the results, so `--failed` stays with the failures that it first read.
    reloadSettings: async () => (first.only ? first : settingsFrom(paths, flags)),
    reporterFor: (settings) => reporterFor(settings, flags),
    onError({ message }, { out }) {
      complain(message);
      withdrawReports(out, message);
    },
    onIdle: () => say('\nWatching for changes. Ctrl-C stops.\n'),
  };
  if (first.project)
    await (
      await import('../../sources/tree/project-watch.ts')
    ).watchProject(first, first.project.folder, options);
  else await (await import('../../run/watch/loop.ts')).watchAndRun(first, options);
  return 0;
}

/** Replaces the old reports with the error, so that nobody mistakes them for this run's. */
export async function withdrawTestReports(error: unknown, flags: Flags): Promise<void> {
  try {
    withdrawalFor(flags)(await likelyOutFolder(flags), messageOf(error));
  } catch (obstacle) {
    // The error that stopped the run is shown last. A file in the way would stop the next run too.
    if (obstacle instanceof UsersFileInTheWay && !(error instanceof UsersFileInTheWay))
      complain(obstacle.message);
  }
}
