// Asking a compiler driver which commands it would run (`-###`) takes as long as running a case, so
// the answer is cached. This file lists what the answer depends on. When any of that changes, the
// driver is asked again.
import path from 'node:path';
import { isFile, readText } from '../../host/files/files.ts';
import { unique } from '../../model/collections.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { DriverJobs, SearchPath } from './driver-jobs.ts';

/** The environment variables that a driver reads. */
export const environmentOf = ({ env }: ToolRunner): [string, string][] =>
  Object.entries(env).filter(([name]) =>
    /^(?:PATH|HOME|XDG_CONFIG_HOME|CLANG_\w+|SOURCE_DATE_EPOCH)$/.test(name),
  );

interface DriverAnswer extends DriverJobs, SearchPath {
  flags: string[];
  /** The tools that the jobs run. */
  programs: string[];
}

/**
 * The files and folders that the driver's answer depends on. Returns null if they are not all
 * known, in which case the answer is not cached.
 */
export function filesBehindJobs(toolRunner: ToolRunner, answer: DriverAnswer): string[] | null {
  const { flags, programs, jobs, configFiles, configFolders } = answer;
  const locate = (file: string): string => toolRunner.snapshot.locate(file);
  const responseFiles = flags.flatMap((flag) => (flag.startsWith('@') ? flag.slice(1) : []));
  const argumentFiles = [...configFiles, ...responseFiles].map(locate);
  const namesMoreFiles = (file: string): boolean =>
    !isFile(file) || /@|--config|%include/.test(readText(file));
  // With `-B`, the driver also searches the user's folders for its tools and start-up files.
  if (argumentFiles.some(namesMoreFiles) || flags.some((flag) => /^-(?:B|-prefix)/.test(flag)))
    return null;

  // A new start-up file would appear in a library folder, and a newer GCC in the parent of one.
  const libraryFolders = (jobs.at(-1) ?? []).flatMap((word) =>
    word.startsWith('-L/') && !flags.includes(word) ? word.slice(2) : [],
  );
  const gccFolders = libraryFolders.filter((folder) => /\/(?:gcc|gcc-cross)\//.test(folder));
  // For `-include NAME.h`, the driver uses a precompiled header if there is one beside `NAME.h`.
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
  ]);
}
