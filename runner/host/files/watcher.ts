import { EventEmitter, once } from 'node:events';
import { closeSync, openSync, readdirSync, watch as watchInode, type FSWatcher } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, UserError } from '../../model/errors.ts';
import { linkStatOf, statOf } from './files.ts';

/** A save or a checkout causes a burst of events, which counts as over after this long a pause. */
const QUIET_MS = 80;

/** A file with one name may get a hard link later. Watches are scarce, so only so many get one. */
const MOST_UNLINKED_FILES = 2000;

/** With `followSymlinks` off, pointing a link elsewhere counts as a change. */
const OPTIONS = {
  depth: 0,
  ignoreInitial: true,
  followSymlinks: false,
  atomic: false,
  ignorePermissionErrors: true,
};

/**
 * Watches the entries of some folders, but not their subfolders. A change between two calls of
 * `nextChange` is not lost.
 */
export class FolderWatcher {
  readonly #matters: (file: string) => boolean;
  readonly #events = new EventEmitter();
  /** For each watched folder, the function that ends its watch. */
  readonly #stops = new Map<string, () => Promise<void>>();
  #fileWatches: FSWatcher[] = [];
  #hasChanged = false;

  constructor(matters: (file: string) => boolean) {
    this.#matters = matters;
  }

  /** Watches these folders in place of the earlier ones. Resolves once every watch is active. */
  async watchOnly(folders: Iterable<string>): Promise<void> {
    const unwanted = new Map(this.#stops);
    const wanted = new Set(folders);
    for (const folder of wanted) {
      const stats = statOf(folder);
      // A folder that was removed and made again has another inode, and needs a new watch.
      const key = `${folder} ${stats?.dev} ${stats?.ino}`;
      if (stats?.isDirectory() && !unwanted.delete(key))
        await this.#start(folder, key).catch(refuseIfAtLimit);
    }
    for (const [key, stop] of unwanted) {
      this.#stops.delete(key);
      await stop();
    }
    const oldWatches = this.#fileWatches;
    this.#fileWatches = [];
    for (const folder of wanted) this.#watchFilesIn(folder);
    for (const old of oldWatches) old.close();
  }

  /** Waits for a change that matters, and then until the burst of changes is over. */
  async nextChange(signal: AbortSignal): Promise<void> {
    // `once` rejects only when the signal aborts, which just ends the wait.
    if (!this.#hasChanged) await once(this.#events, 'change', { signal }).catch(() => {});
    while (this.#hasChanged && !signal.aborted) {
      this.#hasChanged = false;
      await sleep(QUIET_MS);
    }
  }

  #notice(file: string): void {
    if (!this.#matters(file)) return;
    this.#hasChanged = true;
    this.#events.emit('change');
  }

  /** A write through a hard link in another folder raises an event only on the file itself. */
  #watchFilesIn(folder: string): void {
    try {
      for (const file of readdirSync(folder).map((name) => path.join(folder, name))) {
        const stats = this.#matters(file) ? linkStatOf(file) : undefined;
        if (stats?.isFile() && (stats.nlink > 1 || this.#fileWatches.length < MOST_UNLINKED_FILES))
          this.#fileWatches.push(watchInode(file, () => this.#notice(file)).on('error', () => {}));
      }
    } catch (error) {
      refuseIfAtLimit(error);
    }
  }

  async #start(folder: string, key: string): Promise<void> {
    const { watch } = await import('chokidar');
    // chokidar takes a backslash in a path for a slash, so it gets the folder through a descriptor.
    const descriptor = openSync(folder, 'r');
    const alias = `/proc/self/fd/${descriptor}/`;
    const watcher = watch(alias, OPTIONS)
      .on('error', () => {})
      .on('all', (_, file) => this.#notice(path.join(folder, path.relative(alias, file))));
    const stop = (): Promise<void> => watcher.close().then(() => closeSync(descriptor));
    try {
      await once(watcher, 'ready');
      this.#stops.set(key, stop);
    } catch (error) {
      await stop();
      throw error;
    }
  }
}

/**
 * Throws if the system has run out of watches. Any other error is ignored: it means that the folder
 * is gone or unreadable, so there is nothing to watch.
 */
function refuseIfAtLimit(error: unknown): void {
  if (!['ENOSPC', 'EMFILE'].includes(codeOf(error) ?? '')) return;
  throw new UserError(
    'the system allows no more file watches. Raise fs.inotify.max_user_watches, or name fewer folders.',
  );
}
