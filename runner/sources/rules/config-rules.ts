// Turns what the flags and `kit-rt.json` say of tests into rules, as directives would give them.
import picomatch from 'picomatch';
import type { Settings } from '../../config/settings.ts';
import { directivesOf, type Override, type WrittenSetting } from '../../config/test-entries.ts';
import { withErrorPrefix } from '../../model/errors.ts';
import { parseSelector, type Selector } from '../../model/text/selector.ts';
import { dataLister, type ListData } from './data.ts';
import { DIRECTIVE_KEYS } from './directive-keys.ts';
import type { FoundTest, TestRule } from './found-test.ts';
import { vocabularyOf } from './variants.ts';

/** Rules for the tests whose ids a glob matches: an override, or a line of known failures. */
export interface GlobRules {
  glob: string;
  /** Where the glob was written. */
  origin: string;
  matches: (id: string) => boolean;
  rules: TestRule[];
}

/** The directives that the top level of the config, or the API, gives to every test. */
export const commonDirectivesIn = ({ writings }: Settings): WrittenSetting[] =>
  (['data', 'dataRoot', 'expected', 'skipExit', 'env'] as const).flatMap((key) =>
    writings(key)
      .slice(0, 1)
      .flatMap(({ value, origin }) => directivesOf({ [key]: value }, () => origin)),
  );

/** The rules that the config has for tests of any source. */
export class ConfigRules {
  /** The words that a selector may use. */
  readonly vocabulary: string[];
  /** It is shared with the cases' own directives, so that each folder is walked once. */
  readonly listData: ListData;
  readonly overrides: GlobRules[];
  /** These apply to every test but the bundled ones. */
  readonly common: TestRule[];
  readonly #root: string;

  constructor(settings: Settings) {
    this.#root = settings.root;
    this.vocabulary = vocabularyOf(settings);
    this.listData = dataLister(settings);
    this.overrides = settings.overrides.map((override) => this.#parseOverride(override));
    this.common = this.parse(commonDirectivesIn(settings));
  }

  /** Their paths count from the root. */
  parse(directives: WrittenSetting[], selector?: Selector): TestRule[] {
    const place = { folder: this.#root, root: this.#root, listData: this.listData };
    return directives.map((setting) => ({
      selector,
      fields: withErrorPrefix(
        setting.origin,
        () => DIRECTIVE_KEYS.get(setting.name)?.parse(setting.value, place) ?? {},
      ),
      setting,
    }));
  }

  /** Adds the rules of the overrides that match the test, after its own. */
  withOverrides<Found extends FoundTest>(found: Found): Found {
    return { ...found, rules: [...found.rules, ...rulesMatching(found.id, this.overrides)] };
  }

  #parseOverride({ placeOf, match, when, directives }: Override): GlobRules {
    const selector =
      when === undefined
        ? undefined
        : withErrorPrefix(placeOf('when'), () => parseSelector(when, this.vocabulary));
    const rules = this.parse(directives, selector);
    return { glob: match, origin: placeOf('match'), matches: idMatcher(match), rules };
  }
}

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

export const unmatchedWarnings = (
  all: Pick<GlobRules, 'glob' | 'origin' | 'matches'>[],
  ids: string[],
): string[] => {
  const exact = new Set(ids);
  return all
    .filter(({ glob, matches }) => !exact.has(glob) && !ids.some(matches))
    .map(({ origin, glob }) => `${origin}: ${glob} matches no test. "kit-rt list" shows the ids.`);
};
