// Rewrites the keys of `overrides` and `programs` as the directives that say the same.
import { existingSources } from '../host/files/existing.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import { hyphenate, joinWords } from '../model/text/words.ts';
import type { DirectiveKeys, OptionPlace, OverrideKeys, ProgramKeys } from './option-spec.ts';
import { listOf, pairsOf } from './values.ts';

/** One entry of `overrides` in `kit-rt.json`. */
export interface Override {
  /** Names one of the entry's keys, for an error message. */
  placeOf: (key: string) => string;
  match: string;
  when: string | undefined;
  directives: WrittenSetting[];
}

/** One entry of `programs` in `kit-rt.json`. */
export interface ConfiguredProgram extends Pick<Override, 'placeOf' | 'directives'> {
  name: string;
  files: string[];
}

/** A setting, with the name and the value that it has, or would have, as a directive. */
export interface WrittenSetting {
  name: string;
  value: string;
  /** Where it was written, such as a flag, a key of the config, or a file and line. */
  origin: string;
}

type DirectiveValue = DirectiveKeys[keyof DirectiveKeys];

/** Turns `kit-rt.json: "overrides"` into `kit-rt.json: "overrides.0.match"`. */
const placeNamer =
  ({ origin }: OptionPlace, index: number) =>
  (key: string): string =>
    `${origin.slice(0, -1)}.${index}.${key}"`;

export const readOverrides = (entries: OverrideKeys[], place: OptionPlace): Override[] =>
  entries.map(({ match, when, ...keys }, index) => {
    const placeOf = placeNamer(place, index);
    return { placeOf, match, when, directives: directivesOf(keys, placeOf) };
  });

export const readPrograms = (entries: ProgramKeys[], place: OptionPlace): ConfiguredProgram[] =>
  entries.map(({ name, sources, ...keys }, index) => {
    const placeOf = placeNamer(place, index);
    if (/^\s|\s$|[\0-\x1f]/.test(name))
      throw new UserError(
        `${placeOf('name')}: a name has no control characters, and no space at either end. Rename it.`,
      );
    return {
      name,
      placeOf,
      files: withErrorPrefix(placeOf('sources'), () =>
        existingSources(place.root, listOf(sources)),
      ),
      directives: directivesOf(keys, placeOf),
    };
  });

export const directivesOf = (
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
