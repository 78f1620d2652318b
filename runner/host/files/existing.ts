import path from 'node:path';
import { UserError } from '../../model/errors.ts';
import { languageOf } from '../../model/text/language.ts';
import { isFile, isFolder } from './files.ts';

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

export function existingSource(base: string, name: string): string {
  const file = existingFile(base, name);
  if (languageOf(file)) return file;
  throw new UserError(`${name} cannot be linked. Give a .c, .cpp, .S, .s, .o or .a file.`);
}
