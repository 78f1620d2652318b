import path from 'node:path';
import { UserError } from '../../model/errors.ts';
import { isCompiled, languageOf } from '../../model/text/language.ts';
import { isFile, isFolder } from './files.ts';
import { expandPaths } from './globs.ts';
import { filesUnder } from './walk.ts';

export function existingFolder(base: string, name: string): string {
  const folder = path.resolve(base, name);
  if (isFolder(folder)) return folder;
  throw new UserError(`there is no folder ${name}. Check the path, which counts from ${base}.`);
}

export function existingFile(base: string, name: string): string {
  const file = path.resolve(base, name);
  if (isFile(file)) return file;
  throw new UserError(`there is no file ${name}. Check the path, which counts from ${base}.`);
}

/** Expands paths, folders and globs into files. */
export const existingFiles = (base: string, names: string[]): string[] =>
  expandPaths(base, names, {
    wanted: 'file',
    takes: () => true,
    inFolder: (folder) => filesUnder(folder, () => true),
  }).map((file) => existingFile(base, path.relative(base, file)));

/**
 * Expands paths, folders and globs into files to link. A folder gives no objects or archives, since
 * those are likely to be left over from another build of its sources.
 */
export const existingSources = (base: string, names: string[]): string[] =>
  expandPaths(base, names, {
    wanted: 'source file',
    takes: (file) => languageOf(file) !== undefined,
    inFolder: (folder) => filesUnder(folder, isCompiled),
  }).map((found) => {
    const name = names.includes(found) ? found : path.relative(base, found);
    const file = existingFile(base, name);
    if (languageOf(file)) return file;
    throw new UserError(`${name} cannot be linked. Give a .c, .cpp, .S, .s, .o or .a file.`);
  });
