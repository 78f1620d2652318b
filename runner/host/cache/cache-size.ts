import {
  appendFileSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { isFolder, linkStatOf, statOf } from '../files/files.ts';
import { entriesFolder } from './cache-folder.ts';
import { sizeOfTree, tryRemoveTree } from './tree-folder.ts';

const TALLY = 'tally';

/** The name of every entry holds a digest. Anything else in the folder is the user's. */
const ENTRY_NAME = /^(?:[a-z]+-)?[\da-f]{16}/;

/** Trimming shrinks the cache to this share of its limit, so that it is seldom needed. */
const TRIMMED_SHARE = 0.8;

export interface StoredFile {
  file: string;
  size: number;
  usedAt: number;
}

export function listEntries(cacheDir: string): StoredFile[] {
  const folder = entriesFolder(cacheDir);
  return (isFolder(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const stats = ENTRY_NAME.test(name) ? statOf(`${folder}/${name}`) : undefined;
    const file = `${folder}/${name}`;
    return stats
      ? { file, size: stats.isDirectory() ? sizeOfTree(file) : stats.size, usedAt: stats.mtimeMs }
      : [];
  });
}

export const totalSize = (entries: StoredFile[]): number =>
  entries.reduce((sum, entry) => sum + entry.size, 0);

/**
 * Adds newly written bytes to a tally file, and removes entries if the cache has outgrown `limit`.
 * The tally saves most runs from listing the entries. Returns true if it had to remove entries
 * that this run needs.
 */
export function recordGrowth(
  cacheDir: string,
  bytes: number,
  limit: number,
  isNeeded: (entry: StoredFile) => boolean,
): boolean {
  const tally = `${entriesFolder(cacheDir)}/${TALLY}`;
  appendFileSync(tally, `${bytes}\n`);
  const lines = readFileSync(tally, 'utf8').split('\n');
  const estimate = lines.reduce((sum, line) => sum + Number(line), 0);
  // A damaged tally sums to NaN, which fails this test, so the size is then counted afresh.
  if (estimate <= limit && lines.length < 1000) return false;

  const entries = listEntries(cacheDir).toSorted((a, b) => a.usedAt - b.usedAt);
  let size = totalSize(entries);
  const trim = (candidates: StoredFile[]): void => {
    for (const entry of candidates) {
      if (size <= limit * TRIMMED_SHARE) break;
      if (tryRemoveEntry(entry.file)) size -= entry.size;
    }
  };
  trim(entries.filter((entry) => !isNeeded(entry)));
  const sizeWithNeeded = size;
  // The run's own entries go newest first. If the oldest went, a run that is too large for the
  // cache would lose each program just before it came to it.
  if (size > limit) trim(entries.filter(isNeeded).toReversed());
  writeFileSync(tally, `${size}\n`);
  return size < sizeWithNeeded;
}

/** A build tree that a run is using stays. */
function tryRemoveEntry(file: string): boolean {
  if (isFolder(file)) return tryRemoveTree(file);
  rmSync(file, { force: true });
  return true;
}

export function clearCache(cacheDir: string): void {
  const trees = listEntries(cacheDir).filter(({ file }) => !tryRemoveEntry(file));
  const folder = entriesFolder(cacheDir);
  if (trees.length > 0 || !isFolder(folder)) return;
  rmSync(`${folder}/${TALLY}`, { force: true });
  if (linkStatOf(folder)?.isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
}
