import { constants } from 'node:fs';
import { copyFile, mkdir, readlink, rm, symlink, utimes } from 'node:fs/promises';
import path from 'node:path';
import { reasonOf } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { succeeded } from '../../../host/process/child.ts';
import { removeTree, type Workspace } from '../../../host/process/workspace.ts';
import { Cancelled, UserError } from '../../../model/errors.ts';
import { isCompiledFile } from '../record/creations.ts';
import type { OriginalFile, Originals } from './originals.ts';

/** Make warns of a time of 0. */
export const LONG_AGO_SECONDS = 86_400;

async function copyOne(
  top: string,
  name: string,
  { stats }: OriginalFile,
  copy: string,
): Promise<void> {
  const [from, to] = [`${top}/${name}`, `${copy}/${name}`];
  await mkdir(stats.isDirectory() ? to : path.dirname(to), { recursive: true });
  if (stats.isDirectory()) return;
  await rm(to, { force: true });
  if (stats.isSymbolicLink()) {
    const target = path.resolve(path.dirname(from), await readlink(from));
    return symlink(
      isInside(top, target) ? path.relative(path.dirname(from), target) || '.' : target,
      to,
    );
  }
  await copyFile(from, to, constants.COPYFILE_FICLONE);
  // Machine code that git tracks may be a test's data. If it has a rule, this has Make build it again.
  const seconds = isCompiledFile(to) ? LONG_AGO_SECONDS : stats.mtimeMs / 1000;
  await utimes(to, seconds, seconds);
}

/** Copies those of the originals that `isWanted` picks, with their times. */
export async function copyOriginals(
  { top, files, gitFolders }: Originals,
  copy: string,
  isWanted: (name: string, file: OriginalFile) => boolean,
): Promise<void> {
  await mkdir(copy, { recursive: true });
  for (const [name, file] of files) {
    if (!isWanted(name, file)) continue;
    await copyOne(top, name, file, copy).catch((error: unknown) => {
      throw new UserError(
        `cannot copy ${top}/${name} for the build: ${reasonOf(error)}. Mend that, or have git ignore the file.`,
      );
    });
  }
  // A Makefile may ask git for its version, or for the list of its tests.
  for (const [name, [folder]] of gitFolders) {
    await rm(`${copy}/${name}`, { force: true });
    if (folder) await symlink(folder, `${copy}/${name}`);
  }
}

/** Replaces `to` with an exact copy of the folder `from`. */
export async function copyFolder(workspace: Workspace, from: string, to: string): Promise<void> {
  removeTree(to);
  const finished = await workspace.run(['cp', '-a', '--reflink=auto', from, to]);
  if (finished.ending.kind === 'cancelled') throw new Cancelled();
  if (!succeeded(finished))
    throw new UserError(
      `cannot copy ${from}: ${finished.stderr.text().trim()}. Check that the disk has room.`,
    );
}
