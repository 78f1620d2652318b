import path from 'node:path';
import { isFolder, statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { FolderWatcher } from '../../host/files/watcher.ts';
import { UserError } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';
import { withdrawReports } from '../../report/folder/write.ts';
import { createReporter } from '../../report/reporters.ts';
import { runTests } from '../run.ts';
import { WatchState } from './state.ts';
import type { Flags } from '../../cli/flags.ts';
import { complain, say, warn } from '../../cli/output.ts';
import { settingsFrom } from '../../cli/settings-from-flags.ts';

const SOURCE_LIKE = /\.(?:[ch](?:c|h|pp|xx)?|s|o|a|inc|def|ld|lds|expected|json)$/i;

/** Runs, and then runs again whatever a save touches, until interrupted. */
export async function watch(
  first: Settings,
  paths: string[],
  flags: Flags,
  signal: AbortSignal,
): Promise<number> {
  const state = new WatchState();
  const { files, earlierInputs } = state;
  let settings = first;
  let sourceFolders = new Set<string>();
  let [startedAt, endedAt] = [0, 0];
  const watcher = new FolderWatcher((file) => {
    const isOurs = [settings.out, settings.cacheDir].some(
      (own) => own && !isInside(own, settings.root) && isInside(own, file),
    );
    if (isOurs || file === `${settings.out}/results.json`) return false;
    // A build that writes a file, such as a link map, must not set off the next run.
    if (files.mayBeOutput(file)) return (statOf(file)?.ctimeMs ?? Date.now()) > endedAt;
    const isSourceLike = SOURCE_LIKE.test(file) || isFolder(file);
    return files.has(file) || (isSourceLike && sourceFolders.has(path.dirname(file)));
  });
  const rewatch = (): void => {
    sourceFolders = files.sourceFolders(settings);
    watcher.watchOnly(new Set([...sourceFolders, ...files.folders()]));
  };

  async function runOnce(): Promise<boolean> {
    [startedAt, endedAt] = [Date.now(), Infinity];
    // Every run overwrites the results, so `--failed` keeps its first choice.
    if (!first.only) settings = await settingsFrom(paths, flags);
    rewatch();
    const report = await runTests(settings, {
      reporter: createReporter({ ...flags, out: settings.out, root: settings.root }),
      signal,
      warn,
      earlierInputs,
      narrow(jobs, fingerprints) {
        const narrowed = signal.aborted ? undefined : state.narrow(jobs, fingerprints);
        rewatch();
        return narrowed;
      },
    });
    if (report) state.record(report);
    rewatch();
    return report !== undefined;
  }

  try {
    while (!signal.aborted) {
      const hasSpoken = await runOnce().catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        complain(error.message);
        withdrawReports(settings.out, error.message);
        state.forget();
        return true;
      });
      endedAt = Date.now();
      if (hasSpoken && !signal.aborted) say('\nWatching for changes. Ctrl-C stops.\n');
      if (!files.hasUnseenSaveSince(startedAt)) await watcher.nextChange(signal);
    }
  } finally {
    watcher.watchOnly([]);
  }
  return 0;
}
