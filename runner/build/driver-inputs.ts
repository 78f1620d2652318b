// Asking a driver for its jobs takes as long as running a case, so its answer is remembered. This
// file says what the answer depends on. When any of that changes, the driver is asked again.
import path from 'node:path';
import { isFile, readText, statOf } from '../host/files.ts';
import { unique } from '../model/words.ts';
import type { DriverJobs, SearchPath } from './driver-jobs.ts';
import type { Compiler } from './toolchain.ts';
import type { Tools } from './tools.ts';

const LARGEST_SCRIPT = 64 * 1024;

/** The text of a compiler that is a wrapper script, and nothing for one that is not. */
function scriptOf({ snapshot }: Tools, { path: file }: Compiler): string {
  const text = (snapshot.statOf(file)?.size ?? 0) <= LARGEST_SCRIPT ? readText(file) : '';
  return text.startsWith('#!') ? text : '';
}

/** The variables that a driver reads, and any that a wrapper script mentions. */
export function environmentOf(tools: Tools, compiler: Compiler): [string, string][] {
  const mentioned = new Set(scriptOf(tools, compiler).match(/\w+/g));
  return Object.entries(tools.env).filter(
    ([name]) =>
      /^(?:PATH|HOME|XDG_CONFIG_HOME|CLANG_\w+|SOURCE_DATE_EPOCH)$/.test(name) ||
      (mentioned.has(name) && !['TMPDIR', '_'].includes(name)),
  );
}

interface Answer extends DriverJobs, SearchPath {
  compiler: Compiler;
  flags: string[];
  /** The tools that the jobs run. */
  programs: string[];
}

/** The files and folders to watch. Null if they are not all known, so that the answer is not kept. */
export function filesBehindJobs(tools: Tools, answer: Answer): string[] | null {
  const { compiler, flags, programs, jobs, configFiles, configFolders } = answer;
  const locate = (file: string): string => tools.snapshot.locate(file);
  const responseFiles = flags.flatMap((flag) => (flag.startsWith('@') ? flag.slice(1) : []));
  const argumentFiles = [...configFiles, ...responseFiles].map(locate);
  const namesMoreFiles = (file: string): boolean =>
    !isFile(file) || /@|--config|%include/.test(readText(file));
  // With `-B`, the driver looks for its tools and start-up files in folders of the user's.
  if (argumentFiles.some(namesMoreFiles) || flags.some((flag) => /^-(?:B|-prefix)/.test(flag)))
    return null;

  // A start-up file, or a newer GCC beside this one, would appear in these or the folders above.
  const libraryFolders = (jobs.at(-1) ?? []).flatMap((word) =>
    word.startsWith('-L/') && !flags.includes(word) ? word.slice(2) : [],
  );
  const gccFolders = libraryFolders.filter((folder) => /\/(?:gcc|gcc-cross)\//.test(folder));
  // The driver turns `-include NAME.h` into a precompiled header, if there is one beside it.
  const precompiled = flags
    .filter((_, index) => flags[index - 1] === '-include')
    .flatMap((header) => [`${header}.pch`, `${header}.gch`]);
  return unique([
    ...programs,
    ...argumentFiles,
    ...configFolders,
    ...libraryFolders,
    ...gccFolders.map((folder) => path.dirname(folder)),
    ...precompiled.map(locate),
    ...filesReadByScript(tools, compiler),
  ]);
}

/** Every word of a wrapper script that could be a path, except those that it writes to. */
function filesReadByScript(tools: Tools, compiler: Compiler): string[] {
  const words = scriptOf(tools, compiler)
    .replace(/>+\s*(?:"[^"]*"|\S+)/g, '')
    .match(/[^\s"'`()<;|&={}@$]+/g);
  return unique(words ?? [])
    .flatMap((word) => [tools.snapshot.locate(word), `${path.dirname(compiler.path)}/${word}`])
    .filter((file) => statOf(file)?.isFile() ?? true);
}
