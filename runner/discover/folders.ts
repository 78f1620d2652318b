import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { isFolder, reasonOf, statOf } from '../host/files/files.ts';
import { UserError } from '../model/errors.ts';
import { canBeCase } from '../model/text/language.ts';

export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw new UserError(`cannot list ${folder}: ${reasonOf(error)}`);
  }
}

/** Node reads a name in another encoding with U+FFFD in it, and then cannot open it. */
export function requireUtf8Name(file: string, shown: string): void {
  if (file.includes('\ufffd') && !statOf(file))
    throw new UserError(`the name ${shown} is in another encoding. It must be UTF-8: rename it.`);
}

/** A dangling link with such a name led to a file that is no case, and not to a folder. */
const OTHER_FILE =
  /\.(?:h|hh|hpp|hxx|inc|s|o|a|so[.\d]*|ld|expected|json|txt|md|log|sh|py|cmake|mk|ya?ml)$/i;

/** The C and C++ files under a folder. A dangling link is listed, so that no case goes missing in silence. */
export const caseFilesUnder = (folder: string): string[] =>
  visit(folder, []).flatMap(({ files, dangling }) => [
    ...files.filter(canBeCase),
    ...dangling.filter((link) => !OTHER_FILE.test(link)),
  ]);

/** The folder itself and all those under it. */
export const foldersUnder = (folder: string): string[] =>
  visit(folder, []).map((one) => one.folder);

interface Visited {
  folder: string;
  files: string[];
  dangling: string[];
}

/**
 * Follows links, and leaves out hidden entries and `node_modules`. A glob library would not do here:
 * tinyglobby drops dangling links, unreadable folders and some odd names without a word, and a case
 * that goes missing makes a run pass.
 */
function visit(folder: string, ancestors: string[]): Visited[] {
  requireUtf8Name(folder, path.relative(process.cwd(), folder));
  const real = realpathSync(folder);
  if (ancestors.includes(real)) return [];
  const [files, dangling]: [string[], string[]] = [[], []];
  const below = listFolder(folder).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(file))) {
      return visit(file, [...ancestors, real]);
    }
    (entry.isSymbolicLink() && !statOf(file) ? dangling : files).push(file);
    return [];
  });
  return [{ folder, files, dangling }, ...below];
}
