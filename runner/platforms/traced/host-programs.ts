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

/** Whether it is machine code that is not the tuple's, in a file that is not the system's. */
const isSuspect = ({ file, signature }: HostProgram, tupleSignature: string): boolean =>
  signature.startsWith(ELF_MAGIC) &&
  signature !== tupleSignature &&
  !isSystemProgram(file) &&
  file !== process.execPath &&
  !file.startsWith('/memfd:');

/** Finds a program or a library of the project's that a command ran, though it is not for the tuple. */
export function findStrayProgram(
  programs: HostProgram[],
  { signature, folders, allowed, startedAt }: ProgramPlaces,
): string | undefined {
  const isStray = ({ file, cwd, isRelative }: HostProgram): boolean => {
    if (allowed.some((one) => isInside(one, file))) return false;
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
  return programs.find((one) => isSuspect(one, signature) && isStray(one))?.file;
}

const FOLDER_OF_TOOLS = /^\/(?:usr|opt|snap|nix)\/|\/(?:s?bin|libexec|lib\d*)\//;
const LIBRARY = /\.(?:so[.\d]*|node)$/;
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
  const suspects = hostPrograms.filter(
    (one) => isSuspect(one, signature) && !LIBRARY.test(one.file),
  );
  if (suspects.length === 0) return undefined;
  const named = words
    .flatMap((word) => TOOL_VARIABLE.exec(word)?.[1] ?? [])
    .flatMap((tool) => realPathOf(tool) ?? []);
  const toolFolders = [
    ...searchPath().map(realPathOf),
    ...[process.execPath, ...named].map((file) => path.dirname(file)),
  ];
  const guestFolders = new Set(guests.map(({ program }) => path.dirname(program)));
  return suspects.find(({ file, cwd }) => {
    const folder = path.dirname(file);
    return (
      !toolFolders.includes(folder) &&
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
