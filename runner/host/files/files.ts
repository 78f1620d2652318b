import {
  chmodSync,
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf, unlessThrown, UserError } from '../../model/errors.ts';

const REASONS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file size limit is reached',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOENT: 'no such file or folder',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
};

/** Describes a system error in plain words. */
export const reasonOf = (error: unknown): string =>
  REASONS[codeOf(error) ?? ''] ?? messageOf(error);

/** Does something with files. A failure becomes the error "cannot WHAT: REASON. FIX". */
export function tryTo<T>(what: string, work: () => T, fix?: string): T {
  try {
    return work();
  } catch (error) {
    throw new UserError(`cannot ${what}: ${reasonOf(error)}${fix ? `. ${fix}` : ''}`);
  }
}

/** Returns undefined if the file cannot be reached, whatever the reason. */
export const statOf = (file: string): Stats | undefined =>
  unlessThrown(() => statSync(file, { throwIfNoEntry: false }));

/** Lists a folder. One that cannot be read counts as empty. */
export const namesIn = (folder: string): string[] => unlessThrown(() => readdirSync(folder)) ?? [];

/** Like `statOf`, but describes a symbolic link itself. */
export const linkStatOf = (file: string): Stats | undefined =>
  unlessThrown(() => lstatSync(file, { throwIfNoEntry: false }));

export const isFile = (file: string): boolean => statOf(file)?.isFile() ?? false;

export const isFolder = (file: string): boolean => statOf(file)?.isDirectory() ?? false;

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [statOf(a), statOf(b)];
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

export const readBytes = (file: string): Buffer => tryTo(`read ${file}`, () => readFileSync(file));

/** Reads the first bytes of a file. The result is shorter if the file is. */
export function readStart(file: string, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const descriptor = openSync(file, 'r');
  try {
    return bytes.subarray(0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

export const isElfFile = (file: string): boolean =>
  readStart(file, 4).toString('latin1') === '\x7fELF';

const decoder = new TextDecoder();

/** Reads a file as UTF-8, dropping any byte-order mark. */
export const readText = (file: string): string => decoder.decode(readBytes(file));

/** Replaces a file atomically, so that a reader never sees it half written. */
export function replaceFile(
  file: string,
  content: string | Buffer | Buffer[],
  mode?: number,
): void {
  // The suffix is random, since containers that share a folder can have the same process id.
  const draft = `${file}.${Math.random().toString(36).slice(2)}`;
  try {
    const descriptor = openSync(draft, 'w', mode);
    try {
      for (const piece of [content].flat()) writeFileSync(descriptor, piece);
    } finally {
      closeSync(descriptor);
    }
    // `openSync` applies the umask, so the exact mode has to be set again.
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/**
 * Replaces a user's file, keeping its mode and any symbolic link to it. `fix` is the advice that
 * ends the error message if the write fails.
 */
export function writeAtomically(file: string, content: string | Buffer, fix: string): void {
  const write = (): void => {
    mkdirSync(path.dirname(file), { recursive: true });
    const old = statOf(file);
    replaceFile(old ? realpathSync.native(file) : file, content, old?.mode);
  };
  tryTo(`write ${file}`, write, fix);
}

/** Follows links to a file. Any other path is returned as it is. */
export const realFileOf = (file: string): string => (isFile(file) ? realpathSync(file) : file);

export const realPathOf = (file: string): string | undefined =>
  unlessThrown(() => realpathSync.native(file));

/** Resolves the links in a folder's path, as far as the folder exists. */
export const realFolderOf = (folder: string): string =>
  realPathOf(folder) ?? path.join(realFolderOf(path.dirname(folder)), path.basename(folder));
