// A test that fails in a shortcut runs again in the plain way, since the shortcut may be the cause. A
// flaky test must not get a second chance from that, so the shortcut is blamed only beyond chance.
import { isProblem, type Result } from '../../model/result.ts';

/** However often a flaky test fails, a smaller share of its runs than this blames the shortcut. */
const GREATEST_CHANCE = 0.01;

/** The chance of these failures and passes, at the rate of failure that makes them most likely. */
function chanceOf(failures: number, passes: number): number {
  const rate = failures / (failures + passes);
  return rate ** failures * (1 - rate) ** passes;
}

/** How often a test must pass in the plain way, to outweigh this many failures in a shortcut. */
export function passesToOutweigh(failures: number): number {
  let passes = 1;
  while (chanceOf(failures, passes) >= GREATEST_CHANCE) passes++;
  return passes;
}

export const withFlakyHint = <T extends { result: Result }>(evaluation: T): T => ({
  ...evaluation,
  result: {
    ...evaluation.result,
    hint: 'it also passed in this run, so it is flaky. Look into it with -j 1 and --repeat',
  },
});

/** Gives `first` if the test has `passes` runs like it in all, and else the run that differs. */
export async function confirmPass<T extends { result: Result }>(
  first: T,
  passes: number,
  runAgain: () => Promise<T>,
): Promise<T> {
  for (let count = 1; count < passes && !isProblem(first.result.status); count++) {
    const next = await runAgain();
    if (isProblem(next.result.status)) return withFlakyHint(next);
    if (next.result.status === 'flaky') return next;
  }
  return first;
}
