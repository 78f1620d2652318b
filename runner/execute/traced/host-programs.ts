// A program that was built for the host proves nothing about the tuple. This file tells one from the
// host's own tools, such as the shell, which a test is free to run.
import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import path from 'node:path';
import { wasSavedSince } from '../../host/cache/digest.ts';
import { realPathOf, statOf } from '../../host/files/files.ts';
import { isInside, nearestFolder } from '../../host/files/paths.ts';
import { isSharedFolder, isSystemProgram } from '../../host/files/system-places.ts';
import type { HostProgram, Trace } from '../../host/process/tracer.ts';
import { searchPath } from '../../host/process/which.ts';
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

const FOLDER_OF_TOOLS = /^\/(?:usr|opt|snap|nix)\/|\/(?:s?bin|libexec|lib\d*)\//;
const TOOL_VARIABLE = /^(?:CC|CXX|CPP|LD|AS|AR)=(\S+)/;

/**
 * A build that kit-rt did not make may lie anywhere. This finds a program for another machine that
 * is beside one of the tuple's, or in no place where tools are. `words` may name tools, as `CC=...`.
 */
export function findProgramOfOtherBuild(
  { hostPrograms, guests }: Pick<Trace, 'hostPrograms' | 'guests'>,
  signature: string,
  words: string[],
): string | undefined {
  const named = words.flatMap((word) => realPathOf(TOOL_VARIABLE.exec(word)?.[1] ?? '') ?? []);
  const toolFolders = [
    ...searchPath().map(realPathOf),
    ...[process.execPath, ...named].map((file) => path.dirname(file)),
  ];
  const guestFolders = new Set(guests.map(({ program }) => path.dirname(program)));
  return hostPrograms.find(({ file, signature: own, cwd }) => {
    const folder = path.dirname(file);
    const isOtherProgram =
      own.startsWith(ELF_MAGIC) &&
      own !== signature &&
      !/^\/memfd:|\.(?:so[.\d]*|node)$/.test(file);
    return (
      isOtherProgram &&
      !toolFolders.includes(folder) &&
      !isSystemProgram(file) &&
      !isInstalledIn(cwd, file) &&
      (guestFolders.has(folder) || !FOLDER_OF_TOOLS.test(file))
    );
  })?.file;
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
