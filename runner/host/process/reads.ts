// Finds out, through reads.pl and inotify, which files a command reads.
import { realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isFile, readBytes } from '../files/files.ts';
import { packagePath } from '../package.ts';
import { requirePerl } from './which.ts';

/** The numbers of `inotify_init1` and `inotify_add_watch`. */
const SYSTEM_CALLS: Partial<Record<NodeJS.Architecture, string[]>> = {
  x64: ['294', '254'],
  arm64: ['26', '27'],
};

/**
 * Whether a command may have read a file or listed a folder. It errs towards yes: for a place that
 * was not watched, and for one that another process read meanwhile.
 */
export type MayHaveRead = (file: string) => boolean;

function realPathOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}

/** Wraps a command so that `folders` are watched while it runs. `list` is a new file to use for that. */
export function watchingReads(command: string[], folders: string[], list: string): string[] {
  const calls = SYSTEM_CALLS[process.arch];
  if (!calls || folders.length === 0) return command;
  writeFileSync(list, folders.map(realPathOf).join('\0'));
  return [requirePerl(), packagePath('runner/host/process/reads.pl'), list, ...calls, ...command];
}

export function readsOf(list: string): MayHaveRead {
  const answer = isFile(`${list}.answer`) ? readBytes(`${list}.answer`).toString() : '';
  const [watched, read] = answer.split('\0\0').map((part) => new Set(part.split('\0')));
  return (file) => {
    const real = realPathOf(file);
    return Boolean(read?.has(real)) || !(watched?.has(real) || watched?.has(path.dirname(real)));
  };
}
