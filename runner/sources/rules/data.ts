// Lists the files that `data` names, and decides where each goes in a run's folder.
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { statOf } from '../../host/files/files.ts';
import { expandPaths } from '../../host/files/globs.ts';
import { isInside } from '../../host/files/paths.ts';
import { requireUtf8Name, walkFolder, type WalkedEntry } from '../../host/files/walk.ts';
import { memo } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import type { DataCopy, DataTree } from '../../model/test.ts';

const LARGEST_DATA = 2 ** 30;
const MOST_ENTRIES = 100_000;

function requireWithinLimits(what: string, bytes: number, count: number): void {
  if (bytes <= LARGEST_DATA && count <= MOST_ENTRIES) return;
  throw new UserError(
    `${what} is over the limit of 1 GB and 100,000 files for a test's data, which every run copies. Name less, or give the test an absolute path through "args" or "env".`,
  );
}

/** Lists the data that some paths and globs name, counting from the folder `base`. */
export type ListData = (base: string, names: string[]) => DataTree[];

/** Many cases often name the same folder, so the function that this returns walks each only once. */
export function dataLister({ out, cacheDir, cwd }: Settings): ListData {
  const trees = new Map<string, DataTree>();
  // These change with every run, so a test that copied them would never count as unchanged.
  const leavesOut = (file: string): boolean =>
    file === out || file === cacheDir || path.basename(file) === '.git';
  const shown = (file: string): string => path.relative(cwd, file) || '.';

  function sizeOf({ file, kind }: WalkedEntry): number {
    requireUtf8Name(file, shown(file));
    if (kind === 'folder') return 0;
    const stats = statOf(file);
    if (stats?.isFile()) return stats.size;
    if (kind === 'loop')
      throw new UserError(`${shown(file)} is a loop: it links to a folder above it. Remove it.`);
    throw new UserError(
      stats
        ? `${shown(file)} is neither a file nor a folder, and cannot be copied. Name the data without it.`
        : `${shown(file)} does not exist, or is a link that leads nowhere or in a loop. Check the path.`,
    );
  }

  function treeAt(source: string): DataTree {
    if (!statOf(source)?.isDirectory()) {
      const bytes = sizeOf({ file: source, kind: 'file' });
      requireWithinLimits(shown(source), bytes, 1);
      return { source, bytes, files: [''], folders: [] };
    }
    const tree: DataTree = { source, bytes: 0, files: [], folders: [''] };
    for (const entry of walkFolder(source, { leavesOut })) {
      tree.bytes += sizeOf(entry);
      tree[entry.kind === 'folder' ? 'folders' : 'files'].push(path.relative(source, entry.file));
      requireWithinLimits(shown(source), tree.bytes, tree.files.length + tree.folders.length);
    }
    // Shards compare these lists, and file systems give them in different orders.
    return { ...tree, files: tree.files.toSorted(), folders: tree.folders.toSorted() };
  }

  const rules = {
    wanted: 'file or folder',
    takes: () => true,
    inFolder: (folder: string) => (leavesOut(folder) ? [] : [folder]),
  };
  return (base, names) =>
    expandPaths(base, names, rules).map((source) => memo(trees, source, () => treeAt(source)));
}

/** Data inside `home` keeps its path from there, and any other goes under its last name. */
export function placeData(trees: DataTree[], home: string): DataCopy[] {
  const copies = trees.map((tree) => ({
    tree,
    name: isInside(home, tree.source)
      ? path.relative(home, tree.source)
      : path.basename(tree.source),
  }));
  if (copies.length < 2) return copies;
  const sources = new Map<string, string>();
  let bytes = 0;
  for (const { tree, name } of copies) {
    const countBefore = sources.size;
    for (const file of [...tree.folders, ...tree.files]) {
      const [place, source] = [path.join(name, file), path.join(tree.source, file)];
      const other = memo(sources, place, () => source);
      if (other !== source)
        throw new UserError(
          `${other} and ${source} would both be copied to ${place}. Set "data-root" to a folder that holds both, and they keep their paths from there.`,
        );
    }
    if (sources.size > countBefore) bytes += tree.bytes;
  }
  requireWithinLimits('the data together', bytes, sources.size);
  return copies;
}
