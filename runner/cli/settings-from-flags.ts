import { resolveSettings } from '../config/resolve.ts';
import type { Settings } from '../model/settings.ts';
import { toOptions, type Flags } from './flags.ts';

export async function settingsFrom(paths: string[], flags: Flags): Promise<Settings> {
  const options = toOptions(paths, flags);
  if (!flags.failed) return resolveSettings(options);
  const { settingsOfLastFailures } = await import('./last-failures.ts');
  return settingsOfLastFailures(options);
}

/**
 * Resolves the settings for `debug` and `profile`, which run a single variant. Unless a flag names
 * them, only the first tuple, level, compiler and CPU are used.
 */
export async function settingsOfOneCase(file: string, flags: Flags): Promise<Settings> {
  const settings = await settingsFrom([file], flags);
  const first = <T>(values: T[], isNamed: unknown): T[] => (isNamed ? values : values.slice(0, 1));
  return {
    ...settings,
    tuples: first(settings.tuples, flags.tuple),
    opts: first(settings.opts, flags.opt),
    ccs: first(settings.ccs, flags.cc),
    cpus: first(settings.cpus, flags.cpu),
    filters: [],
    excludes: [],
    tags: [],
  };
}
