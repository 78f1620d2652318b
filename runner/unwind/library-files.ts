// Finds on the host the files of the libraries that a guest has loaded.
import { readFileSync, statSync } from 'node:fs';
import { FormatError } from '../binary/cursor.ts';
import type { ElfHeader } from '../binary/elf.ts';
import type { Executable } from '../binary/executable.ts';
import type { LinkMapEntry } from '../binary/link-map.ts';
import { PT_DYNAMIC, PT_NOTE, segmentsOfFile } from '../binary/segments.ts';
import { reasonOf, statOf } from '../host/files/files.ts';
import { memo } from '../model/collections.ts';
import type { LibraryFile } from './libraries.ts';
import { ProgramImage } from './program-image.ts';

/** The folders from which the paths in a guest's list of libraries count. */
export interface LibraryFolders {
  /** The emulator looks for an absolute path below this folder first. */
  libraryRoot?: string;
  /** The folder that the program ran in. */
  cwd?: string;
}

/** Most programs of a run share their libraries, so a worker keeps this many of them parsed. */
const MAX_KEPT = 16;
const kept = new Map<string, ProgramImage>();

/** Reads a library of `program`. If that fails, returns the reason as a string. */
export function openLibrary(
  entry: LinkMapEntry,
  program: ProgramImage,
  folders: LibraryFolders,
): LibraryFile | string {
  const file = hostPathsOf(entry.path, folders).find((one) => statOf(one)?.isFile());
  if (file === undefined) return `the library ${entry.path} was not found`;
  try {
    const image = parse(file, program);
    if (isLoadedAs(entry, image.executable, program.executable.header)) return { file, image };
    return `${file} is not the library that the program loaded`;
  } catch (error) {
    const reason = error instanceof FormatError ? error.message : reasonOf(error);
    return `cannot read the library ${file}: ${reason}`;
  }
}

/** The paths are not normalised, because `..` after a symbolic link leads somewhere else. */
function hostPathsOf(guestPath: string, { libraryRoot, cwd }: LibraryFolders): string[] {
  if (!guestPath.startsWith('/')) return cwd === undefined ? [] : [`${cwd}/${guestPath}`];
  return libraryRoot === undefined ? [guestPath] : [libraryRoot + guestPath, guestPath];
}

function parse(file: string, { machine }: ProgramImage): ProgramImage {
  const { ino, size, ctimeMs } = statSync(file);
  if (kept.size > MAX_KEPT) kept.clear();
  return memo(
    kept,
    JSON.stringify([file, ino, size, ctimeMs, machine]),
    () => new ProgramImage(readFileSync(file), machine),
  );
}

/**
 * Whether a file matches what is known of a library in memory. A file that has been replaced since
 * would give wrong names and frames. The notes are compared because they hold the build id.
 */
function isLoadedAs(
  entry: LinkMapEntry,
  { bytes, header }: Executable,
  program: ElfHeader,
): boolean {
  const { bias, dynamicSection, head = new Uint8Array() } = entry;
  if (header.machine !== program.machine || header.wordSize !== program.wordSize) return false;
  return segmentsOfFile(bytes, header).every(({ type, start, offset, size }) => {
    if (type === PT_DYNAMIC) return dynamicSection === undefined || dynamicSection === bias + start;
    if (type !== PT_NOTE || start + BigInt(size) > head.length) return true;
    const loaded = head.subarray(Number(start), Number(start) + size);
    return Buffer.compare(loaded, bytes.subarray(offset, offset + size)) === 0;
  });
}
