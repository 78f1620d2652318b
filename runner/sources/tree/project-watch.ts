import path from 'node:path';
import { CONFIG_NAME } from '../../config/open-config.ts';
import type { Settings } from '../../config/settings.ts';
import { stampOfStats, wasSavedSince } from '../../host/cache/digest.ts';
import { hashFile } from '../../host/cache/snapshot.ts';
import { statOf } from '../../host/files/files.ts';
import { memo, unique } from '../../model/collections.ts';
import type { SourceWatch, WatchOnly } from '../source.ts';
import { ProjectFiles } from './project-files.ts';

const LARGEST_HASHED = 2 ** 20;

/** Maps each file to a string that changes when its content does. */
type Contents = Map<string, string>;

/** `--watch` for a project. Its tests may read any file, so any change of content reruns them all. */
export function watchProject(folder: string, first: Settings, watchOnly: WatchOnly): SourceWatch {
  const files = new ProjectFiles(folder, first);
  const hashes = new Map<string, string>();
  let settings = first;
  let inputs = new Set<string>();
  let contents: Contents | undefined;
  let changedInLastRun = new Set<string>();

  /** Reads the files again, and gives those that have changed since the last look. */
  async function lookAgain(): Promise<string[]> {
    const { configFile, root, known } = settings;
    const settingFiles = [configFile ?? path.join(root, CONFIG_NAME), known ?? []].flat();
    files.learn([...inputs]);
    // The watches start before the files are read, so that no save falls between the two.
    await watchOnly([...files.scan().folders, ...settingFiles.map((file) => path.dirname(file))]);
    const now: Contents = new Map();
    for (const file of [...files.scan().files.keys(), ...settingFiles]) {
      const stats = statOf(file);
      if (!stats) continue;
      const stamp = stampOfStats(stats);
      const isLarge = stats.size > LARGEST_HASHED;
      now.set(file, isLarge ? stamp : memo(hashes, stamp, () => hashFile(file) ?? stamp));
    }
    const before = contents ?? now;
    contents = now;
    return unique([...before.keys(), ...now.keys()]).filter(
      (file) => before.get(file) !== now.get(file),
    );
  }

  return {
    async beforeRun(latest) {
      settings = latest;
      if (!contents) await lookAgain();
    },
    learn: (plan) => void (inputs = new Set(plan.filesRead())),
    // A file that changed during the run is the user's save or a test's output. It counts as output
    // if it is new and no build reads it, or if it changed during the last run too.
    async afterRun(startedAt) {
      const [before, inLastRun] = [contents, changedInLastRun];
      const changed = (await lookAgain()).filter(
        (file) => before?.has(file) || wasSavedSince(statOf(file), startedAt),
      );
      changedInLastRun = new Set(changed);
      return changed.some(
        (file) => inputs.has(file) || (before?.has(file) && !inLastRun.has(file)),
      );
    },
    mayMatter: () => true,
    async hasChanged() {
      const saved = await lookAgain();
      // A file that the user has just saved is not output, even if the last save fell inside a run.
      for (const file of saved) changedInLastRun.delete(file);
      return saved.length > 0;
    },
  };
}
