import path from 'node:path';
import { isFile, readBytes } from '../host/files.ts';
import { isArchive } from '../model/language.ts';

/** Where a compiler looks for headers. Folders are spelled as in its flags. */
export interface SearchPath {
  /** For `#include "..."` only. */
  quoted: string[];
  angled: string[];
  /** Those of `angled` that came with the toolchain. */
  builtIn: string[];
  /** Headers that `-include` and `-imacros` name. */
  forced: string[];
}

/** The values of an option, written as `-Ivalue` or `-I value`. */
function valuesOf(words: string[], option: string): string[] {
  return words.flatMap((word, index) => {
    if (word === option) return words[index + 1] ?? [];
    const value = word.slice(option.length);
    return word.startsWith(option) && !value.startsWith('-') ? value : [];
  });
}

export function searchPathOf(words: string[], unlisted: string[] = []): SearchPath {
  const users = ['-I', '-isystem'].flatMap((option) => valuesOf(words, option));
  const last = valuesOf(words, '-idirafter');
  const builtIn = [
    ...words.filter((_, index) => /^-internal-(?:externc-)?isystem$/.test(words[index - 1] ?? '')),
    ...unlisted.filter((folder) => !users.includes(folder) && !last.includes(folder)),
  ];
  return {
    quoted: valuesOf(words, '-iquote'),
    angled: [...users, ...builtIn, ...last],
    builtIn,
    forced: ['-include', '-imacros'].flatMap((option) => valuesOf(words, option)),
  };
}

/** Every part of a command that could be the path of an input, such as the `x.map` of `--script=x.map`. */
export function filesNamedBy(words: string[], root: string): string[] {
  return words
    .flatMap((word) => [word, ...word.split(/[=,]/)])
    .filter((part) => part !== '' && !part.startsWith('-'))
    .map((part) => path.resolve(root, part))
    .filter(isFile);
}

/** Where a link looks for each of its `-l` libraries, up to the place where it is found. */
export function librariesOf(
  words: string[],
  root: string,
): { folders: string[]; candidates: string[]; areAllFound: boolean } {
  const folders = valuesOf(words, '-L').map((folder) => path.resolve(root, folder));
  const searches = valuesOf(words, '-l').map((name) => {
    const file = name.startsWith(':') ? name.slice(1) : `lib${name}.a`;
    const places = folders.map((folder) => path.join(folder, file));
    const found = places.findIndex(isFile);
    return { places: found < 0 ? places : places.slice(0, found + 1), isFound: found >= 0 };
  });
  return {
    folders,
    candidates: searches.flatMap((search) => search.places),
    areAllFound: searches.every((search) => search.isFound),
  };
}

/** A thin archive holds only the names of its members. */
export const isThinArchive = (file: string): boolean =>
  isArchive(file) && readBytes(file).toString('latin1', 0, 7) === '!<thin>';

/** Response files, linker scripts, modules and the like name further inputs, out of our sight. */
export const hidesInputs = (flags: string[], files: string[]): boolean =>
  flags.some((flag) =>
    /(?:^|,)(?:@|-T(?!text|data|bss)|--script|-specs|-B|-iprefix|-iwith|-ivfsoverlay|--embed-dir|--include-directory|-fmodules$|-I-$|-I=|-Wp,)/.test(
      flag,
    ),
  ) ||
  files.some(
    (file) =>
      /\.(?:ld|lds|pch)$/.test(file) || (!file.startsWith('/usr/lib') && isThinArchive(file)),
  );
