import path from 'node:path';
import { absoluteFlags } from '../host/files/paths.ts';
import { unique } from '../model/collections.ts';

const SHARED_LIBRARY = /^[^-].*\.so(?:\.\d+)*$/;

/**
 * Adds to link flags what a dynamic program needs in order to find, from its run's folder, the
 * libraries that those flags name.
 */
export function withRunPaths(ldflags: string[], root: string): string[] {
  const flags = absoluteFlags(ldflags, root);
  const folders = flags.flatMap((flag, index) => {
    if (flags[index - 1] === '-L') return flag;
    if (SHARED_LIBRARY.test(flag)) return path.dirname(flag);
    return /^-L(.+)/s.exec(flag)?.[1] ?? [];
  });
  const runPaths = unique(folders.filter((folder) => path.isAbsolute(folder))).flatMap((folder) => [
    '-Xlinker',
    `-rpath=${folder}`,
  ]);
  // The older kind of run path also serves the libraries that those libraries need.
  return runPaths.length > 0 ? ['-Wl,--disable-new-dtags', ...runPaths, ...flags] : flags;
}
