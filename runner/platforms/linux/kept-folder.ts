import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isFolder } from '../../host/files/files.ts';
import { userDataFolder } from '../../host/user-packages.ts';
import { memo } from '../../model/collections.ts';

const temporaryFolders = new Map<string, string>();

/**
 * Gives the folder for this digest, which `fill` makes once. It is kept, since the commands in a
 * report name it. No cache trims it during a run.
 */
export function keptFolder(digest: string, fill: (folder: string) => void): string {
  const kept = `${userDataFolder()}/prefixes/${digest.slice(0, 16)}`;
  if (isFolder(kept)) return kept;
  let draft: string | undefined;
  try {
    mkdirSync(path.dirname(kept), { recursive: true });
    draft = mkdtempSync(`${kept}.`);
    fill(draft);
    renameSync(draft, kept);
  } catch {
    // Either another run was quicker, or there is no home to write to.
    if (draft) rmSync(draft, { recursive: true, force: true });
  }
  if (isFolder(kept)) return kept;
  return memo(temporaryFolders, digest, () => {
    const folder = mkdtempSync(`${path.resolve(tmpdir())}/kit-rt-prefix-`);
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    fill(folder);
    return folder;
  });
}
