import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../model/errors.ts';
import { isFolder, statOf, tryTo } from './files.ts';

export const listFolder = (folder: string): Dirent[] =>
  tryTo(`list ${folder}`, () => readdirSync(folder, { withFileTypes: true }));

/** Rejects a file name that is not UTF-8. Node decodes it with U+FFFD, and then cannot open it. */
export function requireUtf8Name(file: string, shown: string): void {
  if (file.includes('\ufffd') && !statOf(file))
    throw new UserError(`the name ${shown} is in another encoding. It must be UTF-8: rename it.`);
}

export interface WalkedEntry {
  file: string;
  /** A `dangling` link leads to nothing, and a `loop` leads back to a folder above it. */
  kind: 'file' | 'folder' | 'dangling' | 'loop';
}

interface WalkRules {
  /** How many levels to list. With 1, the walk enters no subfolder. */
  depth?: number;
  /** By default, hidden entries and `node_modules` are left out. */
  leavesOut?: (file: string) => boolean;
}

const isOutOfSight = (file: string): boolean => /\/(?:\.[^/]*|node_modules)$/.test(file);

/**
 * Yields what lies under a folder, following links. A glob library will not do: tinyglobby silently
 * drops dangling links, unreadable folders and some odd names, and a run could then pass because a
 * failing case went missing.
 */
export function* walkFolder(
  folder: string,
  { depth = Infinity, leavesOut = isOutOfSight }: WalkRules = {},
  ancestors: string[] = [],
): Generator<WalkedEntry> {
  requireUtf8Name(folder, path.relative(process.cwd(), folder));
  const above = [...ancestors, realpathSync(folder)];
  for (const entry of listFolder(folder)) {
    const file = path.join(folder, entry.name);
    if (leavesOut(file)) continue;
    const isLink = entry.isSymbolicLink();
    if (!entry.isDirectory() && !(isLink && isFolder(file)))
      yield { file, kind: isLink && !statOf(file) ? 'dangling' : 'file' };
    else if (isFolder(file) && above.includes(realpathSync(file))) yield { file, kind: 'loop' };
    else {
      yield { file, kind: 'folder' };
      if (depth > 1) yield* walkFolder(file, { depth: depth - 1, leavesOut }, above);
    }
  }
}

/** The folder itself and all those under it. */
export const foldersUnder = (folder: string): string[] => [
  folder,
  ...[...walkFolder(folder)].flatMap(({ file, kind }) => (kind === 'folder' ? file : [])),
];

/** A dangling link with one of these extensions cannot have led to a source or a folder of them. */
const OTHER_FILE =
  /\.(?:h|hh|hpp|hxx|inc|s|o|a|so[.\d]*|ld|expected|json|txt|md|log|sh|py|cmake|mk|ya?ml)$/i;

export const mayHideSources = (danglingLink: string): boolean => !OTHER_FILE.test(danglingLink);

/**
 * Lists the wanted files under a folder. Dangling links that may have led to some are included, so
 * that none goes missing silently.
 */
export const filesUnder = (folder: string, isWanted: (file: string) => boolean): string[] =>
  [...walkFolder(folder)].flatMap(({ file, kind }) =>
    (kind === 'file' && isWanted(file)) || (kind === 'dangling' && mayHideSources(file))
      ? file
      : [],
  );
