import { isFolder } from '../host/files.ts';
import { isInside } from '../host/paths.ts';
import { FolderWatcher } from '../host/watcher.ts';
import { UserError } from '../model/errors.ts';
import { createReporter } from '../report/reporters.ts';
import { runTests } from '../run/run.ts';
import { WatchState } from '../run/watch-state.ts';
import type { Flags } from './flags.ts';
import { complain, say, warn } from './output.ts';
import { settingsFrom } from './settings.ts';

const SOURCE_LIKE = /\.(?:[ch](?:c|h|pp|xx)?|s|o|a|inc|def|ld|lds|expected|json)$/i;

/** Runs, and then runs again whatever a save touches, until interrupted. */
export async function watch(paths: string[], flags: Flags, signal: AbortSignal): Promise<number> {
  const state = new WatchState();
  let settings = await settingsFrom(paths, flags);
  const { only } = settings;
  const watcher = new FolderWatcher((file) => {
    const isOurs = [settings.out, settings.cacheDir].some(
      (own) => own && !isInside(own, settings.root) && isInside(own, file),
    );
    if (isOurs || file === `${settings.out}/results.json`) return false;
    return (
      state.files.has(file) ||
      SOURCE_LIKE.test(file) ||
      isFolder(file) ||
      [...state.files].some((one) => isInside(file, one))
    );
  });
  const rewatch = (): void => watcher.watchOnly(state.foldersToWatch(settings));

  async function runOnce(): Promise<boolean> {
    // Every run overwrites the results, so `--failed` keeps its first choice.
    if (!only) settings = await settingsFrom(paths, flags);
    rewatch();
    const report = await runTests(settings, {
      reporter: createReporter({ ...flags, out: settings.out, root: settings.root }),
      signal,
      warn,
      narrow(jobs, fingerprints) {
        const narrowed = signal.aborted ? undefined : state.narrow(jobs, fingerprints);
        rewatch();
        return narrowed;
      },
    });
    if (report) state.record(report);
    return report !== undefined;
  }

  try {
    while (!signal.aborted) {
      const hasSpoken = await runOnce().catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        complain(error.message);
        state.forget();
        return true;
      });
      if (hasSpoken && !signal.aborted) say('\nWatching for changes. Ctrl-C stops.\n');
      await watcher.nextChange(signal);
    }
  } finally {
    watcher.watchOnly([]);
  }
  return 0;
}
