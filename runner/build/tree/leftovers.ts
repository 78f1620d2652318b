// Takes out of a tree whatever a fresh one would not have.
import { rmSync, utimesSync, type Stats } from 'node:fs';
import path from 'node:path';
import { listTree } from '../../host/cache/tree-folder.ts';
import { isFile } from '../../host/files/files.ts';
import { removeTree } from '../../host/process/workspace.ts';
import type { Redo } from './redo.ts';
import type { TreeRecord } from './tree-record.ts';

const isBookkeeping = (name: string): boolean => /^(?:\.ninja_|Testing(?:\/|$))/.test(name);

// A test that only links to a file changes its ctime, so that is left out.
const stampInTree = (stats: Stats): string =>
  stats.isDirectory() ? 'folder' : `${stats.size} ${stats.mtimeMs}`;

export const stampsOfTree = (build: string): Record<string, string> =>
  Object.fromEntries(
    [...listTree(build)].flatMap(([name, stats]) =>
      isBookkeeping(name) ? [] : [[name, stampInTree(stats)]],
    ),
  );

/**
 * Removes what earlier tests have left in the tree, which could make a broken test pass. If they
 * have changed what the build made, that must be made again.
 */
export function removeLeftovers(build: string, { made }: TreeRecord): Redo {
  const present = stampsOfTree(build);
  for (const name of Object.keys(present))
    if (!Object.hasOwn(made, name)) removeTree(`${build}/${name}`);
  const spoilt = Object.keys(made).filter((name) => made[name] !== present[name]);
  if (spoilt.length === 0) return 'nothing';
  return spoilt.some(outlivesConfigure) ? 'afresh' : 'reconfigure';
}

/** Ninja rebuilds an object whose command has changed, and FetchContent checks its own downloads. */
const outlivesConfigure = (name: string): boolean =>
  /\.o$|^\.ninja_|^_deps\/[^/]+-(?:src|subbuild)\//.test(name);

export function keepOnlyObjects(build: string): void {
  const files = listTree(build);
  const kept = new Set([...files.keys()].filter(outlivesConfigure));
  for (const name of kept) kept.add(path.dirname(name));
  for (const [name, stats] of files) {
    if (kept.has(name)) continue;
    if (stats.isDirectory()) removeTree(`${build}/${name}`);
    else rmSync(`${build}/${name}`, { force: true });
  }
}

/** A header that was copied or unpacked with its old time must not look older than the kept objects. */
export function markAsNew(build: string, configuredAt: number): void {
  const now = new Date();
  for (const [name, stats] of listTree(build)) {
    if (stats.isFile() && stats.mtimeMs < configuredAt && !outlivesConfigure(name))
      utimesSync(`${build}/${name}`, now, now);
  }
  // Ninja would configure again if a file that the configure step read were newer than its own.
  if (isFile(`${build}/build.ninja`)) utimesSync(`${build}/build.ninja`, now, now);
}
