import { readdirSync, realpathSync, type Dirent, type Stats } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { entriesFolder } from '../../host/cache/cache-folder.ts';
import { statOf } from '../../host/files/files.ts';
import { isInside, nearestFolder } from '../../host/files/paths.ts';
import { isSharedFolder } from '../../host/files/system-places.ts';
import { packagePath } from '../../host/package.ts';
import { repositoryOf } from '../../host/process/git.ts';
import { outputFilesOfPipeline } from '../../host/process/output-files.ts';
import { unique } from '../../model/collections.ts';
import { unlessThrown } from '../../model/errors.ts';
import { isSourceCode } from '../../model/text/language.ts';

const UNREAD_FOLDERS = ['.git', '.hg', '.svn', 'node_modules'];
const EDITOR_FILE = /^\.#|^\..*\.sw[a-p]$|~$/;
const REPORTS = ['results.json', 'junit.xml', 'index.html'];
const SYSTEM_FOLDER = /^\/(?:usr|lib\d*|s?bin|etc|opt|dev|proc|sys|nix)\//;

/** A scan stops looking around the project's folder after this many files, to stay quick in a monorepo. */
const MOST_FILES_AROUND = 20_000;

export interface SourceScan {
  files: Map<string, Stats>;
  folders: Set<string>;
}

/** The source folder of a project and what lies around it, which all its build trees share. */
export class ProjectFiles {
  readonly folder: string;
  /** Counts the builds that have written into the sources, and so may have spoilt another tree. */
  writes = 0;
  /** The folders in which a build has read or written a file. */
  readonly #usedFolders = new Set<string>();
  /** The project's folder, or one above it that its build files may reach up to. */
  top: string;
  readonly repository: string | undefined;
  /** kit-rt's own files and folders, which may lie among the sources. */
  readonly #ownPaths: string[];
  /** Those of them that change with every run. */
  readonly #outputs: string[];

  constructor(folder: string, { out, cacheDir, configFile, known }: Settings, scratch?: string) {
    this.folder = this.top = folder;
    const written = [scratch ?? [], outputFilesOfPipeline()].flat();
    this.#outputs = [
      ...written,
      ...ownPartOf(out, [...REPORTS, 'logs', 'coverage']),
      ...(cacheDir ? ownPartOf(cacheDir, [path.basename(entriesFolder(cacheDir))]) : []),
    ].filter((own) => !isInside(own, folder));
    const helpers = ['runner', 'toolchains'].map((name) => packagePath(name));
    this.#ownPaths = [written, helpers, out, cacheDir ?? [], configFile ?? [], known ?? []]
      .flat()
      .filter((own) => !isInside(own, folder));
    this.repository = [repositoryOf(folder)].find((one) => one && !isSharedFolder(one));
    this.#reachUpTo(this.repository);
  }

  isOutputOfRun(file: string): boolean {
    return this.#outputs.some((own) => isInside(own, file));
  }

  /** Whether a file that a build uses is the project's, and not a tool's or the user's settings. */
  owns(file: string): boolean {
    if (!this.#mayOwn(file) || /\/\.(?:git|hg|svn)\//.test(file)) return false;
    const common = nearestFolder(this.folder, (one) => isInside(one, file)) ?? '/';
    return common === this.folder || !isSharedFolder(common) || isSourceCode(file);
  }

  #mayOwn(file: string): boolean {
    if (SYSTEM_FOLDER.test(file) && !isInside(this.top, file)) return false;
    return !this.#ownPaths.some((own) => isInside(own, file));
  }

  /** Takes note of the files that a build uses, since they may lie where a scan would not look. */
  learn(files: string[]): void {
    const owned = files.filter((file) => this.owns(file));
    for (const used of unique(owned.map((file) => path.dirname(file)))) {
      this.#usedFolders.add(used);
      this.#reachUpTo(nearestFolder(this.folder, (one) => isInside(one, used)));
    }
  }

  #reachUpTo(top: string | undefined): void {
    if (top !== undefined && !isSharedFolder(top) && isInside(top, this.top)) this.top = top;
  }

  /** Lists every file that a build or a test might read. */
  scan(): SourceScan {
    const scan: SourceScan = { files: new Map(), folders: new Set() };
    this.#visit(this.folder, scan, Infinity);
    // A tool that lies beside the repository must not bring in everything else that is there.
    const around =
      this.repository && isInside(this.top, this.repository) ? this.repository : this.top;
    this.#visit(around, scan, scan.files.size + MOST_FILES_AROUND);
    for (const folder of this.#usedFolders) this.#visit(folder, scan, 0);
    return scan;
  }

  /** Adds a folder's files, and goes down into its folders while the scan has fewer than `most`. */
  #visit(folder: string, scan: SourceScan, most: number, links: string[] = []): void {
    if (scan.folders.has(folder)) return;
    const entries = entriesIn(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const isOutput = has('CMakeCache.txt') || has('meson-private') || REPORTS.every(has);
    if (isOutput && most > 0 && ![this.folder, this.top, this.repository].includes(folder)) return;
    scan.folders.add(folder);
    for (const entry of entries) {
      const file = path.join(folder, entry.name);
      const isReport = has('results.json') && REPORTS.includes(entry.name);
      if (isReport || EDITOR_FILE.test(entry.name) || this.#ownPaths.includes(file)) continue;
      const stats = entry.isDirectory() ? undefined : statOf(file);
      if (stats?.isFile()) scan.files.set(file, stats);
      if (scan.files.size >= most || UNREAD_FOLDERS.includes(entry.name)) continue;
      if (entry.isDirectory()) this.#visit(file, scan, most, links);
      else if (stats?.isDirectory()) this.#visitLink(file, scan, most, links);
    }
  }

  #visitLink(link: string, scan: SourceScan, most: number, links: string[]): void {
    const target = realpathSync.native(link);
    const isLoop = links.includes(target) || isInside(target, link);
    const mostBelow = Math.min(most, scan.files.size + MOST_FILES_AROUND);
    if (!isLoop && this.#mayOwn(`${target}/`))
      this.#visit(link, scan, mostBelow, [...links, target]);
  }
}

/** kit-rt writes these names in the folder. If the user keeps nothing there, the whole folder is its own. */
const ownPartOf = (folder: string, names: string[]): string[] =>
  entriesIn(folder).every(({ name }) => names.includes(name))
    ? [folder]
    : names.map((name) => `${folder}/${name}`);

/** A folder that cannot be listed holds nothing that a build could find either. */
const entriesIn = (folder: string): Dirent[] =>
  unlessThrown(() => readdirSync(folder, { withFileTypes: true })) ?? [];
