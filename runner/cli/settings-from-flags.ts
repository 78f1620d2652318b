import path from 'node:path';
import { resolveSettings } from '../config/resolve.ts';
import type { Settings } from '../config/settings.ts';
import { UserError } from '../model/errors.ts';
import { isCompiled } from '../model/text/language.ts';
import { escapePattern, parsePattern } from '../model/text/words.ts';
import type { Tuple } from '../model/tuple.ts';
import { checkNamedSource, chooseSource, namesSource } from '../sources/choose.ts';
import type { Flags } from './flags.ts';
import { settingsOfLastFailures } from './last-failures.ts';

/** When a shell expands `--sources src/*.c`, all files but the first become paths of cases. */
function pathsAfterSources(paths: string[]): string[] {
  const words = process.argv;
  const followsSources = (at: number): boolean =>
    words[at - 2] === '--sources' ||
    (words[at - 1] ?? '').startsWith('--sources=') ||
    (paths.includes(words[at - 1] ?? '') && followsSources(at - 1));
  return words.flatMap((word, at) =>
    paths.includes(word) && followsSources(at) ? path.resolve(word) : [],
  );
}

export function settingsFrom(paths: string[], flags: Flags): Settings {
  const options = { ...flags, cases: paths };
  const settings = flags.failed
    ? settingsOfLastFailures(options)
    : { ...resolveSettings(options), pathsAfterSources: pathsAfterSources(paths) };
  // A command such as `matrix` opens no source, but should refuse a wrong one all the same.
  checkNamedSource(settings);
  return settings;
}

/**
 * Resolves the settings for a command that runs one variant, as `debug` does. Unless a flag names
 * them, only the first tuple, level, compiler and CPU are used. `file` may also be a test's id.
 */
export function settingsOfOneCase(file: string, flags: Flags): Settings {
  // A case's file hides any source that the config names.
  const whole = namesSource(flags) || !isCompiled(file) ? settingsFrom([], flags) : undefined;
  const isId = whole && chooseSource(whole).isId(file);
  const settings = isId ? whole : settingsFrom([file], flags);
  const first = <T>(values: T[], isNamed: unknown): T[] => (isNamed ? values : values.slice(0, 1));
  return {
    ...settings,
    tuples: first(settings.tuples, flags.tuples),
    opts: first(settings.opts, flags.opt),
    ccs: first(settings.ccs, flags.cc),
    cpus: first(settings.cpus, flags.cpu),
    filters: isId ? [parsePattern(`^${escapePattern(file)}$`)] : [],
    wantsDependencies: true,
    excludes: [],
    tags: [],
    coverage: false,
  };
}

export function onlyTupleOf({ tuples }: Settings): Tuple {
  const [tuple] = tuples;
  if (tuple && tuples.length === 1) return tuple;
  throw new UserError(
    `this takes one tuple, and ${tuples.length} are selected. Name one with --tuple.`,
  );
}
