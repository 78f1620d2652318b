import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { isFolder, reasonOf } from '../host/files.ts';
import { UserError } from '../model/errors.ts';
import { canBeCase } from '../model/language.ts';

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw new UserError(`cannot list ${folder}: ${reasonOf(error)}`);
  }
}

/** The C and C++ files under a folder. A dangling link is listed, so that no case goes missing in silence. */
export const walk = (folder: string): string[] =>
  visit(folder, []).flatMap(({ files }) => files.filter(canBeCase));

/** The folder itself and all those under it. */
export const foldersUnder = (folder: string): string[] =>
  visit(folder, []).map((one) => one.folder);

/** Follows links, and leaves out hidden entries and `node_modules`. */
function visit(folder: string, ancestors: string[]): { folder: string; files: string[] }[] {
  const real = realpathSync(folder);
  if (ancestors.includes(real)) return [];
  const files: string[] = [];
  const below = entriesOf(folder).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(file))) {
      return visit(file, [...ancestors, real]);
    }
    files.push(file);
    return [];
  });
  return [{ folder, files }, ...below];
}
