// Says where each of a test's settings was written, for `kit-rt list`.
import { specOf, type OptionKey } from '../../config/options.ts';
import type { Settings } from '../../config/settings.ts';
import type { WrittenSetting } from '../../config/test-entries.ts';
import { selects } from '../../model/text/selector.ts';
import { hyphenate, joinWords } from '../../model/text/words.ts';
import type { Selected } from './selected.ts';

/** The options that give every test a default. */
const DEFAULTING: OptionKey[] = [
  ...(['include', 'cflags', 'ldflags', 'args', 'hosted', 'sources', 'link', 'sanitize'] as const),
  ...(['peerCc', 'peerCflags', 'timeout', 'timeoutFactor', 'protocol'] as const),
];
/** The settings whose values add up. Of any other, only the last one applies. */
const LISTS = ['cflags', 'ldflags', 'include', 'sources', 'args', 'env', 'data', 'tags'];
/** These all say how a test must end, so each replaces the others. */
const ENDINGS = ['exit', 'signal', 'build-error'];
const NOT_FOR_BUNDLED = ['hosted', 'protocol'];

function writtenDefaults({ writings }: Settings, key: OptionKey): WrittenSetting[] {
  const applying = specOf(key).adds ? writings(key).toReversed() : writings(key).slice(0, 1);
  return applying.map(({ value, origin }) => ({
    name: hyphenate(key),
    value: Array.isArray(value) ? joinWords(value as string[]) : `${value as string}`,
    origin,
  }));
}

export function settingsApplyingTo(
  { found, selectorWords }: Pick<Selected, 'found' | 'selectorWords'>,
  settings: Settings,
): WrittenSetting[] {
  const keys = DEFAULTING.filter((key) => !found.isBundled || !NOT_FOR_BUNDLED.includes(key));
  const all = [
    ...keys.flatMap((key) => writtenDefaults(settings, key)),
    ...found.rules.flatMap(({ selector, setting }) =>
      setting && selects(selector, selectorWords) ? setting : [],
    ),
  ];
  const kindOf = ({ name }: WrittenSetting): string => (ENDINGS.includes(name) ? 'exit' : name);
  return all.filter(
    (one) => LISTS.includes(one.name) || one === all.findLast((it) => kindOf(it) === kindOf(one)),
  );
}
