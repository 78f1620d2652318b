import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isFolder, statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { PlannedJobs, SourceWatch } from '../source.ts';
import { WatchedFiles } from './watched-files.ts';

const SOURCE_LIKE = /\.(?:[ch](?:c|h|pp|xx)?|s|o|a|inc|def|ld|lds|expected|json)$/i;

/** `--watch` for cases. It watches the files that their builds and runs are known to read. */
export class CaseWatch implements SourceWatch {
  readonly #watchOnly: (folders: Iterable<string>) => Promise<void>;
  readonly #files = new WatchedFiles();
  #settings: Settings;
  #sourceFolders: Set<string>;
  #endedAt = 0;

  constructor(settings: Settings, watchOnly: (folders: Iterable<string>) => Promise<void>) {
    this.#settings = settings;
    this.#watchOnly = watchOnly;
    this.#sourceFolders = this.#files.sourceFolders(settings);
  }

  beforeRun(settings: Settings): Promise<void> {
    [this.#settings, this.#endedAt] = [settings, Infinity];
    return this.#rewatch();
  }

  learn({ jobs }: PlannedJobs, snapshot: Snapshot): Promise<void> {
    this.#files.learn(jobs, snapshot);
    return this.#rewatch();
  }

  afterRun(startedAt: number): boolean {
    this.#endedAt = Date.now();
    return this.#files.hasUnseenSaveSince(startedAt);
  }

  mayMatter(file: string): boolean {
    const { root, out, cacheDir, known } = this.#settings;
    const isOurs = [out, cacheDir].some(
      (own) => own && !isInside(own, root) && isInside(own, file),
    );
    if (isOurs || file === `${out}/results.json`) return false;
    // A build that writes a file, such as a link map, must not set off the next run.
    if (this.#files.mayBeOutput(file)) return (statOf(file)?.ctimeMs ?? Date.now()) > this.#endedAt;
    const isSourceLike = SOURCE_LIKE.test(file) || isFolder(file) || file === known;
    return this.#files.has(file) || (isSourceLike && this.#sourceFolders.has(path.dirname(file)));
  }

  /** The fingerprints of the next run tell which cases a change has touched, if any. */
  hasChanged(): boolean {
    return true;
  }

  #rewatch(): Promise<void> {
    this.#sourceFolders = this.#files.sourceFolders(this.#settings);
    return this.#watchOnly([...this.#sourceFolders, ...this.#files.folders()]);
  }
}
