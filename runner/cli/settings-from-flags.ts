import { resolveSettings } from '../config/resolve.ts';
import { UserError } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import { canBeCase } from '../model/text/language.ts';
import { escapePattern, parsePattern } from '../model/text/words.ts';
import type { Tuple } from '../model/tuple.ts';
import { toOptions, type Flags } from './flags.ts';

export async function settingsFrom(paths: string[], flags: Flags): Promise<Settings> {
  const options = toOptions(paths, flags);
  if (!flags.failed) return resolveSettings(options);
  const { settingsOfLastFailures } = await import('./last-failures.ts');
  return settingsOfLastFailures(options);
}

/**
 * Resolves the settings for `debug` and `profile`, which run a single variant. Unless a flag names
 * them, only the first tuple, level, compiler and CPU are used. In a project, `file` is a test's id.
 */
export async function settingsOfOneCase(file: string, flags: Flags): Promise<Settings> {
  const namesProject = (flags.cmake ?? flags.meson) !== undefined;
  const ofProject = namesProject || !canBeCase(file) ? await settingsFrom([], flags) : undefined;
  const settings = ofProject?.project ? ofProject : await settingsFrom([file], flags);
  const first = <T>(values: T[], isNamed: unknown): T[] => (isNamed ? values : values.slice(0, 1));
  return {
    ...settings,
    tuples: first(settings.tuples, flags.tuple),
    opts: first(settings.opts, flags.opt),
    ccs: first(settings.ccs, flags.cc),
    cpus: first(settings.cpus, flags.cpu),
    filters: settings.project ? [parsePattern(`^${escapePattern(file)}$`)] : [],
    wantsDependencies: true,
    excludes: [],
    tags: [],
  };
}

export function onlyTupleOf({ tuples }: Settings): Tuple {
  const [tuple] = tuples;
  if (tuple && tuples.length === 1) return tuple;
  throw new UserError(
    `this takes one tuple, and ${tuples.length} are selected. Name one with --tuple.`,
  );
}
