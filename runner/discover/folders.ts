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

/** Rejects a file name that is not UTF-8. Node decodes it with U+FFFD, and then cannot open it. */
export function requireUtf8Name(file: string, shown: string): void {
  if (file.includes('\ufffd') && !statOf(file))
    throw new UserError(`the name ${shown} is in another encoding. It must be UTF-8: rename it.`);
}

/** A dangling link with one of these extensions cannot have led to a case or a folder of cases. */
const OTHER_FILE =
  /\.(?:h|hh|hpp|hxx|inc|s|o|a|so[.\d]*|ld|expected|json|txt|md|log|sh|py|cmake|mk|ya?ml)$/i;

/**
 * Lists the C and C++ files under a folder. Dangling links are included, so that no case goes
 * missing silently.
 */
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
 * Walks a folder tree, following links and leaving out hidden entries and `node_modules`. A glob
 * library will not do: tinyglobby silently drops dangling links, unreadable folders and some odd
 * names, and a run could then pass because a failing case went missing.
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
