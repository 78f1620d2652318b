import { lstatSync, mkdirSync, readdirSync, renameSync, unlinkSync, type Stats } from 'node:fs';
import { wasSavedSince } from '../cache/digest.ts';
import type { Workspace } from './workspace.ts';

/** The folder inside a test's folder in which an attempt runs. No program has such a name. */
export const runFolderIn = (folder: string, attempt: number): string => `${folder}/.run.${attempt}`;

/** A run of fewer tests than this would only pay for spare folders. */
const TESTS_WITHOUT_SPARES = 8;

interface Spare {
  folder: string;
  /** The state of its run folder when that was new. */
  fresh: Stats;
}

/**
 * Gives each test a folder for its program and its runs. Making and removing folders can cost a
 * fifth of a small test's time, so one whose run folder has never been changed is used again.
 */
export class TestFolders {
  readonly #workspace: Workspace;
  readonly #spares: Spare[] = [];
  #useCount = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Runs the work in a folder that is empty but for, perhaps, the first attempt's run folder. */
  async use<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const spare = this.#takeSpare();
    const folder = spare?.folder ?? this.#workspace.newFolder();
    try {
      return await work(folder);
    } finally {
      if (spare && this.#tidy(spare)) this.#spares.push(spare);
      else this.#workspace.discard(folder);
    }
  }

  #takeSpare(): Spare | undefined {
    if (++this.#useCount <= TESTS_WITHOUT_SPARES) return undefined;
    // A change within the clock tick in which a folder was made would not show in its time.
    const at = this.#spares.findIndex(({ fresh }) => !wasSavedSince(fresh, Date.now()));
    const [spare] = at < 0 ? [] : this.#spares.splice(at, 1);
    if (!spare) {
      const folder = this.#workspace.newFolder();
      mkdirSync(runFolderIn(folder, 1));
      this.#spares.push({ folder, fresh: lstatSync(runFolderIn(folder, 1)) });
      return undefined;
    }
    // Under a new name, no path stands for two programs.
    const folder = this.#workspace.newPath();
    renameSync(spare.folder, folder);
    return { ...spare, folder };
  }

  /** Removes the files beside the run folder. Returns false unless the folder is then as new. */
  #tidy({ folder, fresh }: Spare): boolean {
    // Such a launcher's case may have left a process that still writes here.
    if (this.#workspace.hasLostLauncher) return false;
    try {
      const runFolder = runFolderIn(folder, 1);
      const { ino, ctimeMs } = lstatSync(runFolder);
      if (ino !== fresh.ino || ctimeMs !== fresh.ctimeMs) return false;
      if (lstatSync(folder).mode !== fresh.mode) return false;
      for (const name of readdirSync(folder))
        if (`${folder}/${name}` !== runFolder) unlinkSync(`${folder}/${name}`);
      return true;
    } catch {
      return false;
    }
  }
}
