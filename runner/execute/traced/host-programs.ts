// A program that was built for the host proves nothing about the tuple. This file tells one from the
// host's own tools, such as the shell, which a test is free to run.
import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import path from 'node:path';
import { wasSavedSince } from '../../host/cache/digest.ts';
import { statOf } from '../../host/files/files.ts';
import { isInside, nearestFolder } from '../../host/files/paths.ts';
import { isSharedFolder, isSystemProgram } from '../../host/files/system-places.ts';
import type { HostProgram } from '../../host/process/tracer.ts';
import { ELF_MAGIC } from './guests.ts';

export interface ProgramPlaces {
  /** The tuple's ELF signature; see `GuestRules`. */
  signature: string;
  /** The folders in which the project's programs lie, and single files of it elsewhere. */
  folders: string[];
  /** The programs that are for the host on purpose, and the folders of such tools. */
  allowed: string[];
  /** When the command started, as `Date.now()` gives it. */
  startedAt: number;
}

/** A package manager marks the folders in which it installs tools with one of these. */
const MARKS_OF_INSTALLATION = ['pyvenv.cfg', 'conda-meta'];

function isInstalledIn(folder: string, file: string): boolean {
  const installation = nearestFolder(
    path.dirname(file),
    (one) =>
      path.basename(one) === 'node_modules' ||
      MARKS_OF_INSTALLATION.some((mark) => existsSync(`${one}/${mark}`)),
  );
  return installation !== undefined && !isInside(installation, folder);
}

/** Finds a program or a library of the project's that a command ran, though it is not for the tuple. */
export function findStrayProgram(
  programs: HostProgram[],
  { signature, folders, allowed, startedAt }: ProgramPlaces,
): string | undefined {
  const isStray = ({ file, signature: own, cwd, isRelative }: HostProgram): boolean => {
    if (!own.startsWith(ELF_MAGIC) || own === signature) return false;
    if (
      isSystemProgram(file) ||
      file === process.execPath ||
      allowed.some((one) => isInside(one, file))
    )
      return false;
    if (file.startsWith('/memfd:')) return false;
    // The command may have built it anywhere, and may have removed it since.
    const stats = statOf(file);
    if (!stats || wasSavedSince(stats, startedAt)) return true;
    if (isRelative) return !isInstalledIn(cwd, file);
    return [...folders, cwd].some((folder) =>
      isSharedFolder(folder)
        ? path.dirname(file) === folder
        : isInside(folder, file) && !isInstalledIn(folder, file),
    );
  };
  return programs.find(isStray)?.file;
}

const HOST_GCC = new RegExp(`/gcc/${machine()}-[^/]+/[^/]+/cc1(?:plus)?$`);

function isClangForHost([name = '', ...args]: string[]): boolean {
  // A name such as `s390x-linux-gnu-clang` chooses a target too, and so may a file of options.
  const choosesTarget =
    /.-clang/.test(path.basename(name)) ||
    args.some((arg) => /^(?:--?target|--config|-cc1|@)/.test(arg));
  return !choosesTarget && args.some((arg) => /^-(?:[cSE]|fsyntax-only|o.*)$/.test(arg));
}

/** Finds a compiler that a command ran to compile for the host. */
export const findHostCompiler = (programs: HostProgram[]): string | undefined =>
  programs.find(({ file, clangWords }) => HOST_GCC.test(file) || isClangForHost(clangWords))?.file;
