import type { Profile } from '../../model/profile.ts';
import { compareText } from '../../model/text/words.ts';
import { printableLine } from '../text.ts';
import { countStacks } from './totals.ts';

/**
 * Writes the folded format of flame graph tools: one stack per line, root first, then its count.
 */
export function foldedStacks(profile: Profile): string {
  const escaped = (name: string): string => printableLine(name).replaceAll(';', '\\x3b');
  return countStacks(profile)
    .map(({ names, count }) => `${names.map(escaped).join(';')} ${count}\n`)
    .toSorted(compareText)
    .join('');
}
