import { groupBy, memo } from '../../model/collections.ts';
import type { Profile } from '../../model/profile.ts';
import { compareText } from '../../model/text/words.ts';
import { printableLine } from '../text.ts';
import type { FunctionTotal } from './format.ts';

export interface CountedStack {
  /** The stack's function names, outermost first. */
  names: string[];
  count: number;
}

export function countStacks({ stacks, samples }: Profile): CountedStack[] {
  return [...groupBy(samples, ({ stack }) => String(stack)).values()].map((group) => ({
    names: stacks[group[0].stack] ?? [],
    count: group.length,
  }));
}

/** Totals the samples by function, hottest first. A recursive function counts once per sample. */
export function totalsByFunction(profile: Profile): FunctionTotal[] {
  const totals = new Map<string, FunctionTotal>();
  for (const { names, count } of countStacks(profile)) {
    for (const name of new Set(names)) {
      const own = memo(totals, name, () => ({ name, self: 0, total: 0 }));
      own.total += count;
      if (name === names.at(-1)) own.self += count;
    }
  }
  return [...totals.values()].toSorted(
    (a, b) => b.self - a.self || b.total - a.total || compareText(a.name, b.name),
  );
}

/** Writes the folded format of flame graph tools: a stack per line, root first, then its count. */
export function foldedStacks(profile: Profile): string {
  const escaped = (name: string): string => printableLine(name).replaceAll(';', '\\x3b');
  return countStacks(profile)
    .map(({ names, count }) => `${names.map(escaped).join(';')} ${count}\n`)
    .toSorted(compareText)
    .join('');
}
