import path from 'node:path';
import { unique } from '../../model/collections.ts';
import { namesIn, realPathOf, statOf } from '../files/files.ts';
import { userCommandFolders } from '../user-packages.ts';

/** The folders in which commands are looked for: those of `PATH`, then that of `setup --user`. */
export const searchPath = (): string[] => [
  ...(process.env['PATH'] ?? '').split(path.delimiter).filter(Boolean),
  ...userCommandFolders(),
];

function isExecutable(file: string): boolean {
  const stats = statOf(file);
  return stats !== undefined && stats.isFile() && (stats.mode & 0o111) !== 0;
}

/** The absolute path of a command, as a shell would find it. */
export function which(command: string): string | undefined {
  if (command.includes('/')) return [path.resolve(command)].find(isExecutable);
  return firstOnPath([command]);
}

/** Looks in each folder of the search path in turn for any of the names. */
export function firstOnPath(names: string[]): string | undefined {
  const found = searchPath()
    .flatMap((folder) => names.map((name) => `${folder}/${name}`))
    .find(isExecutable);
  return found && path.resolve(found);
}

/** The names on the search path that end in a version, such as `clang-19`. */
export const versionedNames = (): string[] =>
  unique(searchPath().flatMap((folder) => realPathOf(folder) ?? [])).flatMap((folder) =>
    namesIn(folder).filter((entry) => /-\d+$/.test(entry)),
  );

/** Finds a command's versions among those names, newest first. */
export function versionsOf(name: string, names = versionedNames()): string[] {
  const prefix = `${name}-`;
  const versions = names
    .filter((entry) => entry.startsWith(prefix) && /^\d+$/.test(entry.slice(prefix.length)))
    .map((entry) => Number(entry.slice(prefix.length)));
  return [...new Set(versions)]
    .toSorted((a, b) => b - a)
    .flatMap((version) => which(prefix + version) ?? []);
}
