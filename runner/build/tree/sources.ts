import { readdirSync, readlinkSync, type Dirent, type Stats } from 'node:fs';
import path from 'node:path';
import { statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { unique } from '../../model/collections.ts';

const UNREAD_FOLDERS = ['.git', '.hg', '.svn', 'node_modules'];
const EDITOR_FILE = /^\.#|^\..*\.sw[a-p]$|~$/;
const REPORTS = ['results.json', 'junit.xml', 'index.html'];
const SYSTEM_FOLDER = /^\/(?:usr|lib\d*|s?bin|etc|opt|dev|proc|nix)\//;

export interface SourceScan {
  files: Map<string, Stats>;
  folders: string[];
}

/** The source folder of a project, which all its build trees share. */
export class ProjectSources {
  readonly folder: string;
  /** Counts the builds that have written into the sources, and so may have spoilt another tree. */
  writes = 0;
  /** Folders outside `folder` in which a build has read or written a file. */
  readonly nearby = new Set<string>();
  readonly #ownPaths: string[];

  /** `ownPaths` are kit-rt's, such as the cache, and may lie among the sources. */
  constructor(folder: string, ownPaths: string[]) {
    this.folder = folder;
    // kit-rt's output may have been redirected to a file there.
    const streams = [1, 2].map((descriptor) => readlinkSync(`/proc/self/fd/${descriptor}`));
    this.#ownPaths = [...ownPaths, ...streams].filter((own) => !isInside(own, folder));
  }

  /** Whether a file that a build uses is the project's, and not part of the system or of kit-rt. */
  owns(file: string): boolean {
    if (this.#ownPaths.some((own) => isInside(own, file))) return false;
    return isInside(this.folder, file) || !SYSTEM_FOLDER.test(file);
  }

  /** Takes note of the files that a build uses, since build files can reach up out of the folder. */
  learn(files: string[]): void {
    const outside = files.filter((file) => !isInside(this.folder, file) && this.owns(file));
    for (const folder of unique(outside.map((file) => path.dirname(file)))) this.nearby.add(folder);
  }

  /** Lists every file that a build or a test might read: those in the folder, and those nearby. */
  scan(): SourceScan {
    const scan: SourceScan = { files: new Map(), folders: [] };
    this.#visit(this.folder, true, scan);
    for (const folder of this.nearby) this.#visit(folder, false, scan);
    return scan;
  }

  #visit(folder: string, goesDown: boolean, scan: SourceScan): void {
    const entries = entriesIn(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    if (folder !== this.folder && goesDown && (has('CMakeCache.txt') || has('meson-private')))
      return;
    scan.folders.push(folder);
    const holdsReports = has('results.json') && (folder === this.folder || REPORTS.every(has));
    if (holdsReports && folder !== this.folder) return;
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      if (EDITOR_FILE.test(entry.name) || this.#ownPaths.includes(file)) continue;
      if (entry.isDirectory()) {
        if (goesDown && !UNREAD_FOLDERS.includes(entry.name)) this.#visit(file, true, scan);
      } else if (!(holdsReports && REPORTS.includes(entry.name))) {
        const stats = statOf(file);
        if (stats?.isFile()) scan.files.set(file, stats);
      }
    }
  }
}

/** A folder that cannot be listed holds nothing that a build could find either. */
function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
