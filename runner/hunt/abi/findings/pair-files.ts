// Looks after the findings' folder, in which a user may keep copies and edits of earlier findings.
import { readdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { isFolder, linkStatOf, tryTo } from '../../../host/files/files.ts';
import { isAsWritten, removeIfAsWritten } from '../../../host/files/written.ts';
import { isPeerFile } from '../../../model/text/language.ts';
import { FINDINGS_FOLDER } from '../../../sources/cases/abi-findings.ts';

export const peerFileOf = (file: string): string => file.replace(/c$/, 'peer.c');

const halvesOf = (file: string): string[] => [file, peerFileOf(file)].filter(linkStatOf);

/** Half a pair is of no use, so an edit to either file keeps both. */
const isUsers = (file: string): boolean => !halvesOf(file).every(isAsWritten);

/** Removes the unchanged files of an earlier run, and nothing else that the folder holds. */
export function removeOldFindings(out: string): void {
  const folder = path.join(out, FINDINGS_FOLDER);
  for (const name of isFolder(folder) ? readdirSync(folder) : []) {
    const file = path.join(folder, isPeerFile(name) ? name.replace(/peer\.c$/, 'c') : name);
    if (file.endsWith('.c') && !isUsers(file)) halvesOf(file).forEach(removeIfAsWritten);
  }
}

/** Renames a user's pair that has the name of a new finding, and gives its new name. */
export function moveAside(file: string): string | undefined {
  if (!isUsers(file)) return undefined;
  for (let number = 1; ; number++) {
    const kept = file.replace(/\.c$/, `-kept-${number}.c`);
    if (halvesOf(kept).length > 0) continue;
    const fix = 'Choose another results folder with --out.';
    for (const half of halvesOf(file))
      tryTo(`rename ${file}`, () => renameSync(half, half === file ? kept : peerFileOf(kept)), fix);
    return kept;
  }
}
