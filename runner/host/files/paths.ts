import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';

export const isInside = (folder: string, file: string): boolean =>
  file.startsWith(folder)
    ? file.length === folder.length || file[folder.length] === '/' || folder.endsWith('/')
    : `${file}/` === folder;

/** Returns the path relative to `folder`, written so that no command takes it for an option. */
export function argumentFor(folder: string, file: string): string {
  const relative = path.relative(folder, file) || '.';
  return /^[-@]/.test(relative) ? `./${relative}` : relative;
}

/** Turns an absolute command under `root` into `./path`. Any other command is left as it is. */
export const relativeCommandOf = (root: string, command: string): string =>
  path.isAbsolute(command) && isInside(root, command)
    ? `./${path.relative(root, command)}`
    : command;

const PATH_FLAG = /^(-I|-L|-T|-isystem|-iquote|-idirafter|-include|-imacros|@)(.*)$/s;
const FLAG_WITH_WORD = /^-(?:[DUlxuze]|X\w+|mllvm|target)$/;

/** Rewrites paths in compiler flags that are relative to `base`, for a compiler run in `root`. */
export function rebaseFlags(flags: string[], base: string, root: string): string[] {
  const rebase = (file: string): string => {
    // A `..` after a symbolic link means the parent of its target, so such a path needs `realpath`.
    const written = path.isAbsolute(file) ? file : `${base}/${file}`;
    if (file === '' || !existsSync(written)) return file;
    const absolute = /[^./]\/\.\.(?:\/|$)/.test(file)
      ? realpathSync.native(written)
      : path.resolve(written);
    return path.isAbsolute(file) && !isInside(root, file) ? file : argumentFor(root, absolute);
  };
  return mapPaths(flags, rebase);
}

/** Makes the paths in compiler flags absolute, for a compiler that runs in another folder than `root`. */
export const absoluteFlags = (flags: string[], root: string): string[] =>
  mapPaths(flags, (file) =>
    file !== '' && existsSync(path.resolve(root, file)) ? path.resolve(root, file) : file,
  );

function mapPaths(flags: string[], rebase: (file: string) => string): string[] {
  return flags.map((flag, index) => {
    if (FLAG_WITH_WORD.test(flags[index - 1] ?? '')) return flag;
    const [, option, file] = PATH_FLAG.exec(flag) ?? [];
    if (option !== undefined) return option + rebase(file ?? '');
    return flag.startsWith('-') ? flag : rebase(flag);
  });
}

/** Returns the nearest folder at or above `folder` for which `fits` is true. */
export function nearestFolder(
  folder: string,
  fits: (folder: string) => boolean,
): string | undefined {
  if (fits(folder)) return folder;
  return folder === path.dirname(folder) ? undefined : nearestFolder(path.dirname(folder), fits);
}
