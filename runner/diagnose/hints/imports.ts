import path from 'node:path';
import { FormatError } from '../../binary/cursor.ts';
import { readHeader, readSections, readSymbols, SHT_DYNSYM } from '../../binary/elf.ts';
import { readBytes, statOf } from '../../host/files/files.ts';
import { isSystemProgram } from '../../host/files/system-places.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import type { Launch } from '../../platforms/executor.ts';

/** The library functions that the programs in a command call. */
export function importsOf({ program, args, cwd = '/' }: Launch): Set<string> {
  const files = [program, ...args].map((word) => path.resolve(cwd, word));
  const programs = files.filter(
    (file) => !isSystemProgram(file) && ((statOf(file)?.mode ?? 0) & 0o111) !== 0,
  );
  // A script or a folder has none.
  return new Set(
    programs.flatMap(
      (file) => unlessThrown(() => undefinedSymbolsIn(file), FormatError, UserError) ?? [],
    ),
  );
}

function undefinedSymbolsIn(file: string): string[] {
  const bytes = readBytes(file);
  const header = readHeader(bytes);
  const symbols = readSymbols(bytes, header, readSections(bytes, header), SHT_DYNSYM);
  return symbols.flatMap(({ name, section }) => (section === 0 ? name : []));
}
