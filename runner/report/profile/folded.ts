import type { Profile } from '../../model/profile.ts';
import { compareText } from '../../model/text/words.ts';
import { printableLine } from '../text.ts';
import { countStacks } from './totals.ts';

/** The format that flame graph tools share: a stack a line, root first, then its count. */
export function foldedStacks(profile: Profile): string {
  const escaped = (name: string): string => printableLine(name).replaceAll(';', '\\x3b');
  return countStacks(profile)
    .map(({ names, count }) => `${names.map(escaped).join(';')} ${count}\n`)
    .toSorted(compareText)
    .join('');
}
