import path from 'node:path';
import { homeFolder } from '../files/system-places.ts';

/** `--cache-dir` wins, then the environment, then the config. */
export function chooseCacheDir(cwd: string, flag?: string, configured?: string): string {
  const given = flag ?? (process.env['KIT_RT_CACHE_DIR'] || configured);
  if (given !== undefined) return path.resolve(cwd, given);
  return `${userCacheHome()}/kit-rt`;
}

export const userCacheHome = (): string =>
  path.resolve(process.env['XDG_CACHE_HOME'] || path.join(homeFolder(), '.cache'));

/** The `test` command emits this event on `process` to tell `cli/bin.ts` its cache folder. */
export const CACHE_IN_USE = 'kit-rt cache in use';

// kit-rt writes only to this subfolder, so `--cache-dir .` puts none of the user's files at risk.
export const entriesFolder = (cacheDir: string): string => `${cacheDir}/kit-rt-v1`;
