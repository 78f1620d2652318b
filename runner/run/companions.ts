import { keyOf, type ResultKey } from '../model/result.ts';
import type { Test } from '../model/test.ts';

/** What the choice of companions and shards needs to know of a test. */
export interface Dealt {
  key: ResultKey;
  test?: Pick<Test, 'skip' | 'conditions'>;
}

/** The keys of the tests that set up and clean up this one's fixtures, and perhaps of its dependencies. */
export function companionKeysOf({ key, test }: Dealt, withDependencies: boolean): string[] {
  if (!test || test.skip !== undefined) return [];
  const { setups, cleanups, dependencies } = test.conditions;
  const ids = setups.concat(cleanups, withDependencies ? dependencies : []);
  return ids.map((id) => keyOf({ ...key, case: id }));
}

/** Gives a function that adds to some of these tests the others that must run beside them. */
export function companionFinder<T extends Dealt>(
  all: Iterable<T>,
): (some: T[], withDependencies: boolean) => Set<T> {
  const byKey = new Map(Array.from(all, (one) => [keyOf(one.key), one]));
  return (some, withDependencies) => {
    // A set's loop also visits what is added during it.
    const together = new Set(some);
    for (const one of together)
      for (const key of companionKeysOf(one, withDependencies)) together.add(byKey.get(key) ?? one);
    return together;
  };
}
