// Make writes among the sources, so each tree builds in a copy of them. This file says which files go
// into it: those of a fresh clone with the user's edits, and nothing that another build has left.
import { existsSync, type Stats } from 'node:fs';
import path from 'node:path';
import { stampOfStats, wasSavedSince } from '../../../host/cache/digest.ts';
import { linkStatOf, namesIn, realPathOf } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { isSharedFolder, isSystemProgram } from '../../../host/files/system-places.ts';
import { filesKnownToGit, gitFoldersOf } from '../../../host/process/git.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { unique } from '../../../model/collections.ts';
import { UserError } from '../../../model/errors.ts';
import { topOfProject } from '../../find-project.ts';
import type { ProjectFiles } from '../project-files.ts';
import { isCompiledFile } from '../record/creations.ts';

const MOST_FILES = 200_000;
const MOST_BYTES = 4 * 2 ** 30;
const NEVER_COPIED = new Set([
  '.git',
  '.hg',
  '.svn',
  'node_modules',
  'autom4te.cache',
  '.libs',
  '.deps',
]);
/** What compilers and libtool leave beside machine code. */
const LEFT_BY_BUILD = /\.(?:l[ao]|[gp]ch|gcda|gcno)$/;

export interface OriginalFile {
  stats: Stats;
  /** Changes whenever the file does. */
  stamp: string;
  isTracked: boolean;
}

interface OriginalFiles {
  /** The folder that is copied. It holds the project's, whose build may reach up to its neighbours. */
  top: string;
  /** Each file, link and folder, by its path from `top`. */
  files: Map<string, OriginalFile>;
}

/** What the trees of one run share. */
export interface Originals extends OriginalFiles {
  /** What `gitFoldersOf` gives for the repository and each submodule, by the path of its `.git` from `top`. */
  gitFolders: Map<string, string[]>;
  /** There is a cache, so a later run can start from a copy of what this one has configured. */
  keepsStages: boolean;
  /** Gives a folder for what is made once for all variants. */
  takeSharedFolder(): Promise<string>;
}

/** The copy of `top` inside a tree's build folder. */
export const copyIn = (build: string): string => `${build}/source`;

/** Maps each path below `folder` to whether git tracks it. A submodule is asked in its turn. */
async function askGit(
  workspace: Workspace,
  folder: string,
  prefix = '',
): Promise<Map<string, boolean>> {
  const found = new Map<string, boolean>();
  for (const [name, isTracked] of await filesKnownToGit(workspace, folder)) {
    // A hidden file that git does not track, such as `.env`, must not get into a cache that CI keeps.
    if (!isTracked && /(?:^|\/)(?:\.|node_modules\/)/.test(name)) continue;
    found.set(prefix + name, isTracked);
    if (existsSync(`${folder}/${name}/.git`))
      for (const entry of await askGit(workspace, `${folder}/${name}`, `${prefix}${name}/`))
        found.set(...entry);
  }
  return found;
}

function walk(
  top: string,
  sources: ProjectFiles,
  prefix = '',
  found = new Map<string, boolean>(),
): Map<string, boolean> {
  for (const name of namesIn(`${top}/${prefix}`)) {
    const file = `${top}/${prefix}${name}`;
    if (NEVER_COPIED.has(name) || sources.isOutputOfRun(file) || found.size > MOST_FILES) continue;
    found.set(prefix + name, false);
    if (linkStatOf(file)?.isDirectory()) walk(top, sources, `${prefix}${name}/`, found);
  }
  return found;
}

/** Gives undefined if there is too much to copy. */
function describe(
  top: string,
  names: Map<string, boolean>,
  sources: ProjectFiles,
): OriginalFiles | undefined {
  if (names.size > MOST_FILES) return undefined;
  const [files, startedAt] = [new Map<string, OriginalFile>(), Date.now()];
  let bytes = 0;
  for (const [name, isTracked] of names) {
    const file = `${top}/${name}`;
    const stats = linkStatOf(file);
    const isCopiable = stats && (stats.isFile() || stats.isDirectory() || stats.isSymbolicLink());
    if (!isCopiable || sources.isOutputOfRun(file)) continue;
    if (!isTracked && (LEFT_BY_BUILD.test(name) || isCompiledFile(file))) continue;
    // A file that has only just been saved could be saved again with the same time.
    const doubt = wasSavedSince(stats, startedAt) ? ` ${startedAt}` : '';
    files.set(name, {
      stats,
      isTracked,
      stamp: stats.isDirectory() ? '' : stampOfStats(stats) + doubt,
    });
    bytes += stats.size;
  }
  return bytes > MOST_BYTES ? undefined : { top, files };
}

export async function listOriginals(
  workspace: Workspace,
  folder: string,
  sources: ProjectFiles,
): Promise<OriginalFiles> {
  const { repository } = sources;
  const known = repository ? await askGit(workspace, repository) : new Map<string, boolean>();
  const inFolder = (top: string): string => path.relative(top, folder).replace(/.$/s, '$&/');
  const isInGit =
    repository !== undefined &&
    [...known.keys()].some((name) => name.startsWith(inFolder(repository)));
  const top = isInGit ? repository : topOfProject(folder);
  const names = isInGit ? known : walk(top, sources);
  const ownNames = (): Map<string, boolean> =>
    new Map([...names].filter(([name]) => name.startsWith(inFolder(top))));
  // Of a very large repository, only the project's own folder is taken.
  const listed = isSharedFolder(top)
    ? undefined
    : (describe(top, names, sources) ?? describe(top, ownNames(), sources));
  if (listed) return listed;
  throw new UserError(
    `${folder} is too much to copy for each tuple: the limits are ${MOST_FILES} files and 4 GB, and a home or temporary folder is never copied. Put the project in a folder of its own, and have git ignore what the build does not need.`,
  );
}

export async function findGitFolders(
  workspace: Workspace,
  { top, files }: OriginalFiles,
): Promise<Originals['gitFolders']> {
  const tracked = [...files].filter(([, { isTracked }]) => isTracked);
  const submodules = tracked.flatMap(([name, { stats }]) => (stats.isDirectory() ? name : []));
  const found: Originals['gitFolders'] = new Map();
  for (const folder of tracked.length > 0 ? ['.', ...submodules] : []) {
    const name = path.join(folder, '.git');
    if (existsSync(`${top}/${name}`))
      found.set(name, await gitFoldersOf(workspace, `${top}/${folder}`));
  }
  return found;
}

/** The user's own files that a build in the copy could still reach, by a full path or through a link. */
export function reachableOriginals({ top, files, gitFolders }: Originals): string[] {
  const linked = [...files].flatMap(
    ([name, { stats }]) => (stats.isSymbolicLink() && realPathOf(`${top}/${name}`)) || [],
  );
  const outside = [...linked, ...[...gitFolders.values()].flat()].filter(
    (place) => !isInside(top, place) && !isSharedFolder(place) && !isSystemProgram(place),
  );
  return unique([top, ...outside]);
}
