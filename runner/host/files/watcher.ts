import { watch, type FSWatcher } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, UserError } from '../../model/errors.ts';

/** An editor's save, or a checkout, is a burst of events. */
const QUIET_MS = 80;

/** Watches the entries of some folders, not their subfolders. A change is never lost between waits. */
export class FolderWatcher {
  readonly #matters: (file: string) => boolean;
  #watchers: FSWatcher[] = [];
  #changes = 0;
  #wake: (() => void) | undefined;

  constructor(matters: (file: string) => boolean) {
    this.#matters = matters;
  }

  /** All anew, since a folder that was removed and made again is no longer watched. */
  watchOnly(folders: Iterable<string>): void {
    const old = this.#watchers;
    this.#watchers = [...folders].flatMap((folder) => this.#open(folder) ?? []);
    for (const watcher of old) watcher.close();
  }

  async nextChange(signal: AbortSignal): Promise<void> {
    if (this.#changes === 0 && !signal.aborted) {
      const { wake, woken } = wakeable();
      this.#wake = wake;
      signal.addEventListener('abort', wake);
      await woken;
      signal.removeEventListener('abort', wake);
    }
    while (this.#changes > 0 && !signal.aborted) {
      this.#changes = 0;
      await sleep(QUIET_MS);
    }
  }

  #open(folder: string): FSWatcher | undefined {
    try {
      return watch(folder, (_, name) => {
        if (name !== null && !this.#matters(path.join(folder, name))) return;
        this.#changes++;
        this.#wake?.();
      }).on('error', () => {});
    } catch (error) {
      if (!['ENOSPC', 'EMFILE'].includes(codeOf(error) ?? '')) return undefined;
      throw new UserError(
        'the system allows no more file watches. Raise fs.inotify.max_user_watches, or name fewer folders.',
      );
    }
  }
}

function wakeable(): { wake: () => void; woken: Promise<void> } {
  let wake = (): void => {};
  const woken = new Promise<void>((resolve) => (wake = resolve));
  return { wake, woken };
}
