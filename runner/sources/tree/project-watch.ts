// `--watch` for a CMake or Meson project. Its tests may read any file, so any change reruns them all.
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { sha256, stampOfStats, wasSavedSince } from '../../host/cache/digest.ts';
import { readBytes, statOf } from '../../host/files/files.ts';
import { FolderWatcher } from '../../host/files/watcher.ts';
import { memo, unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import type { ProjectFiles } from '../../run/plan.ts';
import { runTests } from '../../run/run.ts';
import type { WatchOptions } from '../../run/watch/loop.ts';
import { ProjectSources } from './project-files.ts';

const LARGEST_HASHED = 2 ** 20;

/** Maps each file to a string that changes when its content does. */
type Contents = Map<string, string>;

const changesBetweenScans = (before: Contents, after: Contents): string[] =>
  unique([...before.keys(), ...after.keys()]).filter(
    (file) => before.get(file) !== after.get(file),
  );

export async function watchProject(
  first: Settings,
  folder: string,
  options: WatchOptions,
): Promise<void> {
  const { signal } = options;
  const sources = new ProjectSources(folder, first);
  const watcher = new FolderWatcher(() => true);
  const hashes = new Map<string, string>();
  let settings = first;
  let inputs: string[] = [];

  async function look(): Promise<Contents> {
    sources.learn(inputs);
    const config = settings.configFile ?? path.join(settings.root, 'kit-rt.json');
    const settingFiles = [config, settings.known ?? []].flat();
    // The watches start before the files are read, so that no save falls between the two.
    await watcher.watchOnly([
      ...sources.scan().folders,
      ...settingFiles.map((file) => path.dirname(file)),
    ]);
    const contents: Contents = new Map();
    for (const file of [...sources.scan().files.keys(), ...settingFiles]) {
      const stats = statOf(file);
      const stamp = stampOfStats(stats);
      if (stats)
        contents.set(
          file,
          stats.size > LARGEST_HASHED ? stamp : memo(hashes, stamp, () => hashOrStamp(file, stamp)),
        );
    }
    return contents;
  }

  async function runOnce(): Promise<void> {
    try {
      settings = await options.reloadSettings();
      const onPlan = ({ projectFiles }: { projectFiles?: ProjectFiles }): void =>
        void (inputs = projectFiles?.inputs() ?? inputs);
      await runTests(settings, { ...options, reporter: options.reporterFor(settings), onPlan });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      options.onError(error, settings);
    }
  }

  try {
    let changedInLastRun = new Set<string>();
    for (let before = await look(); !signal.aborted;) {
      const startedAt = Date.now();
      await runOnce();
      const after = await look();
      const isInput = new Set(inputs);
      const changed = changesBetweenScans(before, after).filter((file) => {
        const stats = statOf(file);
        return before.has(file) || (stats && wasSavedSince(stats, startedAt));
      });
      // A file that changed during the run is the user's save or a test's output. It counts as output
      // if it is new and no build reads it, or if it changed during the last run too.
      const wasSaved = changed.some(
        (file) => isInput.has(file) || (before.has(file) && !changedInLastRun.has(file)),
      );
      changedInLastRun = new Set(changed);
      before = after;
      if (!wasSaved && !signal.aborted) options.onIdle();
      while (!wasSaved && !signal.aborted && changesBetweenScans(after, before).length === 0) {
        await watcher.nextChange(signal);
        before = await look();
        // A file that the user has just saved is not output, even if the last save fell inside a run.
        for (const file of changesBetweenScans(after, before)) changedInLastRun.delete(file);
      }
    }
  } finally {
    await watcher.watchOnly([]);
  }
}

function hashOrStamp(file: string, stamp: string): string {
  try {
    return sha256(readBytes(file));
  } catch {
    return stamp;
  }
}
