// An early variant whose tests use fixed names can run in an enclosure: with a network of its own, a
// copy of the sources, and empty temporary folders. This file says which places those cover.
import { lstatSync, type Stats } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { unlessThrown } from '../../../model/errors.ts';

/** Larger sources would take longer to copy than most tests take to run. */
const MOST_COPIED = { files: 20_000, bytes: 256 * 2 ** 20 };
const NEVER_COPIED = ['.git', '.hg', '.svn', 'node_modules'];

export class CoveredPlaces {
  readonly sources: string;
  /** The folders that an enclosure replaces, the outer ones first. */
  readonly folders: string[];
  /** The entries of those folders that stay the real ones. */
  readonly showing: string[];

  /** `needed` are the places that every test must find as they are, such as the build trees. */
  constructor(sources: string, temporaryFolders: string[], needed: string[]) {
    this.sources = sources;
    const all = [sources, ...temporaryFolders.filter((folder) => folder !== sources)];
    const isNeeded = (entry: string): boolean =>
      [...needed, ...all].some((place) => isInside(entry, place)) ||
      (NEVER_COPIED.includes(path.basename(entry)) && path.dirname(entry) === sources);
    this.showing = all
      .flatMap((folder) => namesIn(folder).map((name) => path.join(folder, name)))
      .filter((entry) => isNeeded(entry) && !all.includes(entry));
    const isCopied = this.listSources() !== undefined && !temporaryFolders.includes(sources);
    if (!isCopied) this.showing.push(sources);
    this.folders = all.filter((folder) => isCopied || folder !== sources).toSorted();
  }

  /** Whether an enclosure has something of its own in this place. */
  covers(place: string): boolean {
    const depthIn = (folders: string[]): number =>
      Math.max(0, ...folders.filter((one) => isInside(one, place)).map((one) => one.length));
    return depthIn(this.folders) > depthIn(this.showing);
  }

  /** Lists what is to be copied of the sources, without following links. It is undefined if that is too much. */
  listSources(): Map<string, Stats> | undefined {
    const found = new Map<string, Stats>();
    const folders = [this.sources];
    let bytes = 0;
    for (const folder of folders)
      for (const file of namesIn(folder).map((name) => `${folder}/${name}`)) {
        const stats = this.showing.includes(file) ? undefined : unlessThrown(() => lstatSync(file));
        if (!stats) continue;
        found.set(file, stats);
        if (stats.isDirectory()) folders.push(file);
        bytes += stats.size;
        if (found.size > MOST_COPIED.files || bytes > MOST_COPIED.bytes) return undefined;
      }
    return found;
  }
}
