import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';

export const isInside = (folder: string, file: string): boolean =>
  `${file}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** The path from `folder`, spelled so that no command takes it for an option. */
export function argumentFor(folder: string, file: string): string {
  // `path.relative` is slow enough to show in a run of hundreds of results.
  const isPlainlyBelow =
    file.startsWith(`${folder}/`) && !/\/[./]|\/$/.test(file.slice(folder.length));
  const relative = isPlainlyBelow
    ? file.slice(folder.length + 1)
    : path.relative(folder, file) || '.';
  return /^[-@]/.test(relative) ? `./${relative}` : relative;
}

/** An absolute command under `root` as a path from there. A name for the search path stays as it is. */
export const commandFromRoot = (root: string, command: string): string =>
  path.isAbsolute(command) && isInside(root, command)
    ? `./${path.relative(root, command)}`
    : command;

const PATH_FLAG = /^(-I|-L|-T|-isystem|-iquote|-idirafter|-include|-imacros|@)(.*)$/s;
const FLAG_WITH_WORD = /^-(?:[DUlxuze]|X\w+|mllvm|target)$/;

/** Respells the paths in compiler flags, written from `base`, for a compiler that runs in `root`. */
export function rebaseFlags(flags: string[], base: string, root: string): string[] {
  const rebase = (file: string): string => {
    // After a link, `..` leads out of the link's target, which only the system can tell.
    const written = path.isAbsolute(file) ? file : `${base}/${file}`;
    if (file === '' || !existsSync(written)) return file;
    const absolute = /[^./]\/\.\.(?:\/|$)/.test(file)
      ? realpathSync.native(written)
      : path.resolve(written);
    return path.isAbsolute(file) && !isInside(root, file) ? file : argumentFor(root, absolute);
  };
  return flags.map((flag, index) => {
    if (FLAG_WITH_WORD.test(flags[index - 1] ?? '')) return flag;
    const [, option, file] = PATH_FLAG.exec(flag) ?? [];
    if (option !== undefined) return option + rebase(file ?? '');
    return flag.startsWith('-') ? flag : rebase(flag);
  });
}

/** The nearest folder at or above `folder` that passes the test. */
export function nearestFolder(
  folder: string,
  fits: (folder: string) => boolean,
): string | undefined {
  if (fits(folder)) return folder;
  return folder === path.dirname(folder) ? undefined : nearestFolder(path.dirname(folder), fits);
}
