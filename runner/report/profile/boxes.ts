import { groupBy } from '../../model/collections.ts';
import type { Profile } from '../../model/profile.ts';
import { compareText } from '../../model/text/words.ts';
import { countStacks, type CountedStack } from './totals.ts';

/** One bar of a flame graph. `start` and `count` are in samples. */
export interface Box {
  name: string;
  depth: number;
  start: number;
  count: number;
}

/** Narrower bars would be under a pixel even after a zoom or two, and only slow the page down. */
const MIN_SHARE = 1 / 10_000;

/** Lays out a flame graph: a bar for all samples, then each function under its caller, by name. */
export function boxesOf(profile: Profile): Box[] {
  const boxes: Box[] = [];
  const place = (name: string, stacks: CountedStack[], depth: number, start: number): number => {
    const count = stacks.reduce((sum, stack) => sum + stack.count, 0);
    if (count < MIN_SHARE * profile.samples.length) return count;
    boxes.push({ name, depth, start, count });
    const deeper = stacks.filter(({ names }) => names.length > depth);
    const callees = [...groupBy(deeper, ({ names }) => names[depth] ?? '')];
    for (const [callee, group] of callees.toSorted(([a], [b]) => compareText(a, b))) {
      start += place(callee, group, depth + 1, start);
    }
    return count;
  };
  if (profile.samples.length > 0) place('all', countStacks(profile), 0, 0);
  return boxes;
}
