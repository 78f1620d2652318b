import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { isFolder, statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { FolderWatcher } from '../../host/files/watcher.ts';
import { UserError } from '../../model/errors.ts';
import type { Reporter } from '../../model/events.ts';
import type { EngineOptions } from '../engine.ts';
import { runTests } from '../run.ts';
import { WatchState } from './state.ts';

const SOURCE_LIKE = /\.(?:[ch](?:c|h|pp|xx)?|s|o|a|inc|def|ld|lds|expected|json)$/i;

/** What the loop needs from the command that started it. */
export interface WatchOptions extends EngineOptions {
  signal: AbortSignal;
  /** Is called before each run, since a save may have changed the config. */
  reloadSettings: () => Promise<Settings>;
  reporterFor: (settings: Settings) => Reporter;
  /** Gets an error that stopped one run. The loop goes on. */
  onError: (error: UserError, settings: Settings) => void;
  /** Is called after a run that reported something, when the loop starts to wait. */
  onIdle: () => void;
}

/** Runs the tests, and then reruns those that each saved file affects, until interrupted. */
export async function watchAndRun(first: Settings, options: WatchOptions): Promise<void> {
  const { signal, warn } = options;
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
    const isSourceLike = SOURCE_LIKE.test(file) || isFolder(file) || file === settings.known;
    return files.has(file) || (isSourceLike && sourceFolders.has(path.dirname(file)));
  });
  const rewatch = (): Promise<void> => {
    sourceFolders = files.sourceFolders(settings);
    return watcher.watchOnly(new Set([...sourceFolders, ...files.folders()]));
  };

  async function runOnce(): Promise<boolean> {
    [startedAt, endedAt] = [Date.now(), Infinity];
    settings = await options.reloadSettings();
    await rewatch();
    const report = await runTests(settings, {
      reporter: options.reporterFor(settings),
      signal,
      warn,
      earlierInputs,
      async narrow(jobs, fingerprints) {
        const narrowed = signal.aborted ? undefined : state.narrow(jobs, fingerprints);
        await rewatch();
        return narrowed;
      },
    });
    if (report) state.record(report);
    await rewatch();
    return report !== undefined;
  }

  try {
    while (!signal.aborted) {
      const hasReported = await runOnce().catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        options.onError(error, settings);
        state.forget();
        return true;
      });
      endedAt = Date.now();
      if (hasReported && !signal.aborted) options.onIdle();
      if (!files.hasUnseenSaveSince(startedAt)) await watcher.nextChange(signal);
    }
  } finally {
    await watcher.watchOnly([]);
  }
}
