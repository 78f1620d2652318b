// A build tree is a cache entry that is a whole folder. Its size is in a file, so that trimming the
// cache need not walk it, and it is locked while a run uses it.
import {
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { unlessThrown } from '../../model/errors.ts';
import { namesIn } from '../files/files.ts';
import { tryLockFolder } from '../files/lock.ts';
import { removeTree } from '../process/workspace.ts';

const SIZE_FILE = 'size';

/** Lists everything under a folder by relative path, without following links. */
export function listTree(
  folder: string,
  prefix = '',
  found = new Map<string, Stats>(),
): Map<string, Stats> {
  for (const name of namesIn(folder)) {
    const stats = lstatSync(`${folder}/${name}`, { throwIfNoEntry: false });
    if (stats) found.set(prefix + name, stats);
    if (stats?.isDirectory()) listTree(`${folder}/${name}`, `${prefix}${name}/`, found);
  }
  return found;
}

const measure = (folder: string): number =>
  [...listTree(folder).values()].reduce((sum, { size }) => sum + size, 0);

const recordedSize = (folder: string): number | undefined =>
  unlessThrown(() => Number(readFileSync(`${folder}/${SIZE_FILE}`, 'utf8')) || undefined);

/** A tree that is in use, or whose run was killed, has no record of its size. */
export const sizeOfTree = (folder: string): number => recordedSize(folder) ?? measure(folder);

/**
 * Takes a tree for this run, creating its folder if need be. Returns undefined if another run has
 * it. Otherwise returns the function that gives it back, and says by how many bytes it has grown.
 */
export function tryTakeTree(folder: string): (() => number) | undefined {
  mkdirSync(folder, { recursive: true });
  const unlock = tryLockFolder(folder);
  if (!unlock) return undefined;
  const before = recordedSize(folder) ?? 0;
  // This also proves that the folder can be written, and marks it as recently used.
  writeFileSync(`${folder}/${SIZE_FILE}`, '');
  return () => {
    try {
      const size = measure(folder);
      rmSync(`${folder}/${SIZE_FILE}`);
      writeFileSync(`${folder}/${SIZE_FILE}`, String(size));
      return size - before;
    } catch {
      return 0;
    } finally {
      unlock();
    }
  };
}

/** Removes a tree unless a run is using it, and returns whether it did. */
export function tryRemoveTree(folder: string): boolean {
  const unlock = tryLockFolder(folder);
  if (!unlock) return false;
  try {
    // A removal that is cut short must not leave half a tree under the tree's name.
    const doomed = `${folder}.${Math.random().toString(36).slice(2)}`;
    renameSync(folder, doomed);
    removeTree(doomed);
    return true;
  } finally {
    unlock();
  }
}
