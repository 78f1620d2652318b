import { homedir } from 'node:os';
import path from 'node:path';

/** `--cache-dir` wins, then the environment, then the config. */
export function chooseCacheDir(cwd: string, flag?: string, configured?: string): string {
  const given = flag ?? (process.env['KIT_RT_CACHE_DIR'] || configured);
  if (given !== undefined) return path.resolve(cwd, given);
  return path.resolve(process.env['XDG_CACHE_HOME'] || path.join(homedir(), '.cache'), 'kit-rt');
}

/** An event of `process`, by which `test` tells the start-up code which cache folder it uses. */
export const CACHE_IN_USE = 'kit-rt cache in use';

// All that kit-rt writes is in a folder of its own naming, so `--cache-dir .` risks no other file.
export const entriesFolder = (cacheDir: string): string => `${cacheDir}/kit-rt-v1`;
