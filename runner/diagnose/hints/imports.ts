import path from 'node:path';
import { FormatError } from '../../binary/cursor.ts';
import { readLibraryNeeds } from '../../binary/dynamic.ts';
import { readHeader, readSections, readSymbols, SHT_DYNSYM } from '../../binary/elf.ts';
import { isFile, readBytes, statOf } from '../../host/files/files.ts';
import { isSystemProgram } from '../../host/files/system-places.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import type { Launch } from '../../platforms/executor.ts';

/** The programs that a command names, but for the system's. */
export function filesOfCommand({ program, args, cwd = '/' }: Launch): string[] {
  const files = [program, ...args].map((word) => path.resolve(cwd, word));
  return files.filter(
    (file) => !isSystemProgram(file) && ((statOf(file)?.mode ?? 0) & 0o111) !== 0,
  );
}

/** A script or a folder is no ELF file, and so has nothing to list. */
const listFrom = (file: string, read: (bytes: Buffer) => string[]): string[] =>
  unlessThrown(() => read(readBytes(file)), FormatError, UserError) ?? [];

/** Adds the libraries that these programs find through their run paths. */
export function withOwnLibraries(programs: string[]): string[] {
  const files = new Set(programs);
  for (const file of files) {
    const libraries = listFrom(file, (bytes) => {
      const { needed, runPath } = readLibraryNeeds(bytes);
      const folders = runPath.map((folder) => folder.replace('$ORIGIN', () => path.dirname(file)));
      return needed.flatMap(
        (name) => folders.map((one) => path.resolve(one, name)).find(isFile) ?? [],
      );
    });
    for (const library of libraries) files.add(library);
  }
  return [...files];
}

/** The library functions that these files call. */
export const importsOf = (files: string[]): Set<string> =>
  new Set(files.flatMap((file) => listFrom(file, undefinedSymbolsIn)));

export const anyHasText = (files: string[], pattern: RegExp): boolean =>
  files.some((file) => isFile(file) && pattern.test(readBytes(file).toString('latin1')));

function undefinedSymbolsIn(bytes: Buffer): string[] {
  const header = readHeader(bytes);
  const symbols = readSymbols(bytes, header, readSections(bytes, header), SHT_DYNSYM);
  return symbols.flatMap(({ name, section }) => (section === 0 ? name : []));
}
