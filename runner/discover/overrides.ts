import picomatch from 'picomatch';
import { withErrorPrefix } from '../model/errors.ts';
import type { Override, Settings } from '../model/settings.ts';
import { parseSelector } from '../model/text/selector.ts';
import { DIRECTIVE_KEYS } from './directive-keys.ts';
import type { FoundTest, TestRule } from './found-test.ts';

/** One entry of the config's `overrides`, ready to apply. */
export interface ParsedOverride extends Override {
  matches: (id: string) => boolean;
  rules: TestRule[];
}

export const parseOverrides = (
  { overrides, root }: Settings,
  vocabulary: string[],
): ParsedOverride[] =>
  overrides.map((override) => {
    const { placeOf, match, when, directives } = override;
    const selector =
      when === undefined
        ? undefined
        : withErrorPrefix(placeOf('when'), () => parseSelector(when, vocabulary));
    const rules = directives.map(({ key, name, value }) => ({
      selector,
      fields: withErrorPrefix(
        placeOf(key),
        () => DIRECTIVE_KEYS.get(name)?.parse(value, { folder: root, root }) ?? {},
      ),
    }));
    return { ...override, matches: globMatcher(match.normalize()), rules };
  });

/** A test's name can hold brackets or start with `..`, so an exact name and `**` always match. */
function globMatcher(glob: string): (id: string) => boolean {
  const isMatch = picomatch(glob, { dot: true });
  return (id) => glob === '**' || id.normalize() === glob || isMatch(id.normalize());
}

/** Adds the rules of the overrides that match the test, after its own. */
export const withOverrides = (found: FoundTest, overrides: ParsedOverride[]): FoundTest => ({
  ...found,
  rules: [
    ...found.rules,
    ...overrides.flatMap(({ matches, rules }) => (matches(found.id) ? rules : [])),
  ],
});

export const unmatchedOverrideWarnings = (overrides: ParsedOverride[], ids: string[]): string[] =>
  overrides
    .filter(({ matches }) => !ids.some(matches))
    .map(
      ({ placeOf, match }) =>
        `${placeOf('match')}: ${match} matches no test. "kit-rt list" shows the ids.`,
    );
