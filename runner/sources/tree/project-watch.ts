import path from 'node:path';
import { CONFIG_NAME } from '../../config/open-config.ts';
import type { Settings } from '../../config/settings.ts';
import { stampOfStats, wasSavedSince } from '../../host/cache/digest.ts';
import { hashFile } from '../../host/cache/snapshot.ts';
import { statOf } from '../../host/files/files.ts';
import { memo, unique } from '../../model/collections.ts';
import type { PlannedJobs, SourceWatch, WatchOnly } from '../source.ts';
import type { ProjectFiles } from './project-files.ts';

const LARGEST_HASHED = 2 ** 20;

/** Maps each file to a string that changes when its content does. */
type Contents = Map<string, string>;

const changesBetweenScans = (before: Contents, after: Contents): string[] =>
  unique([...before.keys(), ...after.keys()]).filter(
    (file) => before.get(file) !== after.get(file),
  );

/** `--watch` for a project. Its tests may read any file, so any change of content reruns them all. */
export class ProjectWatch implements SourceWatch {
  readonly #files: ProjectFiles;
  readonly #watchOnly: WatchOnly;
  readonly #hashes = new Map<string, string>();
  #settings: Settings;
  #inputs = new Set<string>();
  #contents: Contents | undefined;
  #changedInLastRun = new Set<string>();

  constructor(files: ProjectFiles, settings: Settings, watchOnly: WatchOnly) {
    this.#files = files;
    this.#settings = settings;
    this.#watchOnly = watchOnly;
  }

  async beforeRun(settings: Settings): Promise<void> {
    this.#settings = settings;
    if (!this.#contents) await this.#lookAgain();
  }

  learn(plan: PlannedJobs): void {
    this.#inputs = new Set(plan.filesRead());
  }

  /**
   * A file that changed during the run is the user's save or a test's output. It counts as output if
   * it is new and no build reads it, or if it changed during the last run too.
   */
  async afterRun(startedAt: number): Promise<boolean> {
    const [before, inLastRun] = [this.#contents, this.#changedInLastRun];
    const changed = (await this.#lookAgain()).filter((file) => {
      const stats = statOf(file);
      return before?.has(file) || (stats && wasSavedSince(stats, startedAt));
    });
    this.#changedInLastRun = new Set(changed);
    return changed.some(
      (file) => this.#inputs.has(file) || (before?.has(file) && !inLastRun.has(file)),
    );
  }

  mayMatter(): boolean {
    return true;
  }

  async hasChanged(): Promise<boolean> {
    const saved = await this.#lookAgain();
    // A file that the user has just saved is not output, even if the last save fell inside a run.
    for (const file of saved) this.#changedInLastRun.delete(file);
    return saved.length > 0;
  }

  /** Reads the files again, and gives those that have changed since the last look. */
  async #lookAgain(): Promise<string[]> {
    const { configFile, root, known } = this.#settings;
    const settingFiles = [configFile ?? path.join(root, CONFIG_NAME), known ?? []].flat();
    this.#files.learn([...this.#inputs]);
    // The watches start before the files are read, so that no save falls between the two.
    await this.#watchOnly([
      ...this.#files.scan().folders,
      ...settingFiles.map((file) => path.dirname(file)),
    ]);
    const contents: Contents = new Map();
    for (const file of [...this.#files.scan().files.keys(), ...settingFiles]) {
      const stats = statOf(file);
      if (!stats) continue;
      const stamp = stampOfStats(stats);
      const isLarge = stats.size > LARGEST_HASHED;
      contents.set(
        file,
        isLarge ? stamp : memo(this.#hashes, stamp, () => hashFile(file) ?? stamp),
      );
    }
    const changed = changesBetweenScans(this.#contents ?? contents, contents);
    this.#contents = contents;
    return changed;
  }
}
