import type { Override } from '../model/settings.ts';
import { hyphenate, joinWords } from '../model/text/words.ts';
import type { OverrideEntry } from './schema.ts';
import { pairsOf } from './values.ts';

/** Rewrites each key of the config's `overrides` as the directive that says the same. */
export const overridesOf = (entries: OverrideEntry[], shownName: string): Override[] =>
  entries.map(({ match, when, ...keys }, index) => ({
    placeOf: (key) => `${shownName}: "overrides.${index}.${key}"`,
    match,
    when,
    directives: Object.entries(keys).map(([key, value]) => ({
      key,
      name: hyphenate(key),
      value: textOf(key, value),
    })),
  }));

function textOf(key: string, value: OverrideEntry[keyof OverrideEntry]): string {
  if (Array.isArray(value)) return key === 'tags' ? value.join(',') : joinWords(value);
  if (typeof value === 'object') return joinWords(pairsOf(value));
  if (key === 'sources') return joinWords([String(value)]);
  return value === true ? '' : String(value);
}
