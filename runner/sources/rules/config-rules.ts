// Turns what the flags and `kit-rt.json` say of tests into rules, as directives would give them.
import picomatch from 'picomatch';
import type { Override, Settings, WrittenSetting } from '../../config/settings.ts';
import { withErrorPrefix } from '../../model/errors.ts';
import { parseSelector, type Selector } from '../../model/text/selector.ts';
import { dataLister, type ListData } from './data.ts';
import { DIRECTIVE_KEYS } from './directive-keys.ts';
import type { FoundTest, TestRule } from './found-test.ts';

/** Rules for the tests whose ids a glob matches: an override, or a line of known failures. */
export interface GlobRules {
  glob: string;
  /** Where the glob was written. */
  origin: string;
  matches: (id: string) => boolean;
  rules: TestRule[];
}

/** `listData` is shared with the cases' own directives. */
export const rulesOf = (
  directives: WrittenSetting[],
  root: string,
  listData: ListData,
  selector?: Selector,
): TestRule[] =>
  directives.map(({ name, value, origin }) => ({
    selector,
    fields: withErrorPrefix(
      origin,
      () => DIRECTIVE_KEYS.get(name)?.parse(value, { folder: root, root, listData }) ?? {},
    ),
    setting: { name, value, origin },
  }));

export const parseOverrides = (
  settings: Settings,
  vocabulary: string[],
  listData = dataLister(settings),
): GlobRules[] =>
  settings.overrides.map(({ placeOf, match, when, directives }: Override) => {
    const selector =
      when === undefined
        ? undefined
        : withErrorPrefix(placeOf('when'), () => parseSelector(when, vocabulary));
    return {
      glob: match,
      origin: placeOf('match'),
      matches: idMatcher(match),
      rules: rulesOf(directives, settings.root, listData, selector),
    };
  });

/** Lists words that every id which the glob matches must contain. They are plain ASCII. */
export function fixedWordsOf(glob: string): string[] {
  if (/[|!\\"]/.test(glob)) return [];
  // Text in brackets or braces, and the character before them, may be optional.
  const outside = glob.replace(/.?[[\]{}()+@](?:.*[[\]{}()+@])?/s, '*');
  // Ids differ most at their ends, so the last word is tried first.
  return outside.match(/[\w-]+/g)?.toReversed() ?? [];
}

/** A test's name can hold brackets or start with `..`, so an exact name and `**` always match. */
export function idMatcher(written: string): (id: string) => boolean {
  const glob = written.normalize();
  const words = fixedWordsOf(glob);
  let isMatch: picomatch.Matcher | undefined;
  return (id) => {
    // This rules out most ids, and is far quicker than to compile the glob and try it.
    for (const word of words) if (!id.includes(word)) return false;
    isMatch ??= picomatch(glob, { dot: true });
    return glob === '**' || id.normalize() === glob || isMatch(id.normalize());
  };
}

export const rulesMatching = (id: string, all: GlobRules[]): TestRule[] =>
  all.filter(({ matches }) => matches(id)).flatMap(({ rules }) => rules);

/** Adds the rules of the overrides that match the test, after its own. */
export const withOverrides = (found: FoundTest, overrides: GlobRules[]): FoundTest => ({
  ...found,
  rules: [...found.rules, ...rulesMatching(found.id, overrides)],
});

export const unmatchedWarnings = (
  all: Pick<GlobRules, 'glob' | 'origin' | 'matches'>[],
  ids: string[],
): string[] => {
  const exact = new Set(ids);
  return all
    .filter(({ glob, matches }) => !exact.has(glob) && !ids.some(matches))
    .map(({ origin, glob }) => `${origin}: ${glob} matches no test. "kit-rt list" shows the ids.`);
};
