// Rewrites the keys of `overrides` and `programs` as the directives that say the same.
import { OPTIONS_NAME, type Project } from './open-config.ts';
import type { OverrideEntry } from './schema.ts';
import type { ConfiguredProgram, Override, WrittenSetting } from './settings.ts';
import { listOf, pairsOf } from './values.ts';
import { existingSources } from '../host/files/existing.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import { hyphenate, joinWords } from '../model/text/words.ts';

type DirectiveValue = OverrideEntry[keyof OverrideEntry];

const placeNamer =
  ({ shownName, keysFromOptions }: Project, ...entry: (string | number)[]) =>
  (key: string): string => {
    const source = keysFromOptions.includes(String(entry[0] ?? key)) ? OPTIONS_NAME : shownName;
    return `${source}: "${[...entry, key].join('.')}"`;
  };

export const overridesOf = (project: Project): Override[] =>
  (project.config.overrides ?? []).map(({ match, when, ...keys }, index) => {
    const placeOf = placeNamer(project, 'overrides', index);
    return { placeOf, match, when, directives: directivesOf(keys, placeOf) };
  });

export const programsOf = (project: Project): ConfiguredProgram[] =>
  (project.config.programs ?? []).map(({ name, sources, ...keys }, index) => {
    const placeOf = placeNamer(project, 'programs', index);
    if (/^\s|\s$|[\0-\x1f]/.test(name))
      throw new UserError(
        `${placeOf('name')}: a name has no control characters, and no space at either end. Rename it.`,
      );
    return {
      name,
      placeOf,
      files: withErrorPrefix(placeOf('sources'), () =>
        existingSources(project.root, listOf(sources)),
      ),
      directives: directivesOf(keys, placeOf),
    };
  });

/** The directives that the top level of the config can give to every case. */
export function commonDirectivesOf(project: Project): WrittenSetting[] {
  const { data, dataRoot, expected, skipExit, env } = project.config;
  return directivesOf({ data, dataRoot, expected, skipExit, env }, placeNamer(project));
}

const directivesOf = (
  keys: Record<string, DirectiveValue>,
  placeOf: (key: string) => string,
): WrittenSetting[] =>
  Object.entries(keys).flatMap(([key, value]) =>
    value === undefined
      ? []
      : { name: hyphenate(key), value: textOf(key, value), origin: placeOf(key) },
  );

function textOf(key: string, value: NonNullable<DirectiveValue>): string {
  if (Array.isArray(value)) return key === 'tags' ? value.join(',') : joinWords(value);
  if (typeof value === 'object') return joinWords(pairsOf(value));
  if (key === 'sources' || key === 'data') return joinWords([String(value)]);
  return value === true ? '' : String(value);
}
