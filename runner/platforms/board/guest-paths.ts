// Decides which file of the host a name in a program on a board stands for.
import { chmodSync, copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { isFile, isFolder, realPathOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { Launch } from '../executor.ts';

export const systemError = (code: string): Error => Object.assign(new Error(code), { code });

/** Gives the host's path for a name, or throws a system error. `changes` says what the guest will do. */
export type LocateFile = (name: string, changes: boolean) => string;

/** Only one folder is within reach. The guest can make no link there, and so finds no way out. */
const inFolder =
  (folder: string): LocateFile =>
  (name) => {
    const file = path.resolve(folder, name);
    if (file === folder || !isInside(folder, file)) throw systemError('EACCES');
    mkdirSync(folder, { recursive: true });
    return file;
  };

/** The guest sees the real folders, but a file that it changes is first copied into the run's folder. */
const overFolders =
  (readable: string[], cwd: string, folder: string, copied = new Set<string>()): LocateFile =>
  (name, changes) => {
    const file = path.resolve(cwd, name);
    const copy = path.join(folder, file);
    const real = realPathOf(file) ?? realPathOf(path.dirname(file)) ?? file;
    if (!readable.some((one) => isInside(one, real))) throw systemError('EACCES');
    // Once a file has had a copy, it stays hidden even if the guest removes that.
    if (copied.has(file)) return copy;
    if (!changes || isFolder(file) || !isFolder(path.dirname(file))) return changes ? copy : file;
    mkdirSync(path.dirname(copy), { recursive: true });
    copied.add(file);
    if (isFile(file)) {
      copyFileSync(file, copy);
      chmodSync(copy, 0o600);
    }
    return copy;
  };

export const fileLocatorFor = ({ cwd, readableFolders }: Launch, folder: string): LocateFile =>
  cwd !== undefined && readableFolders
    ? overFolders(readableFolders, cwd, folder)
    : inFolder(cwd ?? folder);
