import { mkdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, messageOf, UserError } from '../model/errors.ts';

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

/** A system error in plain words. */
export const reasonOf = (error: unknown): string =>
  REASONS[codeOf(error) ?? ''] ?? messageOf(error);

/** Undefined for anything that cannot be reached, whatever the reason. */
export function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (file: string): boolean => statOf(file)?.isFile() ?? false;

export const isFolder = (file: string): boolean => statOf(file)?.isDirectory() ?? false;

export function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${reasonOf(error)}`);
  }
}

const decoder = new TextDecoder();

/** UTF-8, less any byte-order mark. */
export const readText = (file: string): string => decoder.decode(readBytes(file));

/** A reader sees the old file or the new one, never a part. `fix` ends the error message. */
export function writeAtomically(file: string, content: string | Buffer, fix: string): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic.sync(file, content, { fsync: false });
  } catch (error) {
    throw new UserError(`cannot write ${file}: ${reasonOf(error)}. ${fix}`);
  }
}
