import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { isFolder } from '../../../host/files/files.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { unique } from '../../../model/collections.ts';
import { unlessThrown } from '../../../model/errors.ts';
import type { Launch } from '../../executor.ts';

/** Folders are merged this deep, which reaches the files in `/usr/local/lib/TRIPLE`. */
const MERGED_LEVELS = 4;
/** Merging these folders would take thousands of links, and find no library. */
const HOLDS_NO_LIBRARIES = new Set(['bin', 'sbin', 'include', 'share', 'dev', 'proc', 'sys']);

/**
 * qemu looks for a library below the library root first, and then at the path itself. gdb looks
 * only below its sysroot, so it gets a folder of links in which the root is laid over the host.
 */
export function sysrootOf(workspace: Workspace, { executor: { libraryRoot } }: Launch): string {
  if (libraryRoot === undefined || !isFolder(libraryRoot)) return '/';
  const sysroot = workspace.newPath();
  overlay(path.resolve(libraryRoot), '/', sysroot, MERGED_LEVELS);
  return sysroot;
}

/** Makes `merged` show what `upper` holds, and what `lower` holds under the other names. */
function overlay(upper: string, lower: string, merged: string, levels: number): void {
  const [above, below] = [upper, lower].map(namesIn);
  if (!above || !below || levels < 0) return symlinkSync(upper, merged);
  mkdirSync(merged);
  for (const name of unique([...above, ...below])) {
    const [inLower, link] = [path.join(lower, name), path.join(merged, name)];
    if (!above.has(name)) symlinkSync(inLower, link);
    else
      overlay(
        path.join(upper, name),
        inLower,
        link,
        HOLDS_NO_LIBRARIES.has(name) ? -1 : levels - 1,
      );
  }
}

/** Gives undefined for anything but a folder that can be read. */
const namesIn = (folder: string): Set<string> | undefined =>
  unlessThrown(() => new Set(readdirSync(folder)));
