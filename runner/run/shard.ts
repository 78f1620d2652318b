// Works out which of a project's tests must run beside the chosen ones.
import { keyOf } from '../model/result.ts';
import { inShardOrder, type Selected } from './select.ts';

/**
 * Gives a function that adds to some tests those that set up and clean up their fixtures. With
 * `withDependencies` it also adds those that they come after, whose files they may read.
 */
export function companionFinder(
  all: Selected[],
): (some: Selected[], withDependencies: boolean) => Set<Selected> {
  const byKey = new Map(all.map((one) => [keyOf(one.key), one]));
  return (some, withDependencies) => {
    const together = new Set(some);
    for (const { key, test } of together) {
      if (!test.project || test.skip !== undefined) continue;
      const { setups, cleanups, dependencies } = test.project;
      for (const id of [...setups, ...cleanups, ...(withDependencies ? dependencies : [])]) {
        const other = byKey.get(keyOf({ ...key, case: id }));
        if (other) together.add(other);
      }
    }
    return together;
  };
}

export interface ShardShare {
  /** The tests that the shard runs. */
  running: Set<Selected>;
  /** Those of them whose result belongs to this shard. The others are another's too. */
  owned: Set<Selected>;
}

/** Deals tests to shards. A fixture's tests run in every shard that needs them, and the first owns them. */
export function shareOf(
  wanted: Set<Selected>,
  { index, count }: { index: number; count: number },
): ShardShare {
  const withCompanions = companionFinder([...wanted]);
  const fixtures = new Set(
    [...wanted].flatMap(({ key, test }) =>
      test.project && test.skip === undefined
        ? [...test.project.setups, ...test.project.cleanups].map((id) =>
            keyOf({ ...key, case: id }),
          )
        : [],
    ),
  );
  const dealt = inShardOrder([...wanted].filter(({ key }) => !fixtures.has(keyOf(key))));
  const handOf = (shard: number): Selected[] => dealt.filter((_, at) => at % count === shard - 1);
  const neededEarlier = withCompanions(
    dealt.filter((_, at) => at % count < index - 1),
    true,
  );
  // Fixtures that only need each other would be in no hand, so the first shard takes them.
  const needed = withCompanions(dealt, true);
  const strays = index === 1 ? [...wanted].filter((one) => !needed.has(one)) : [];
  const hand = [...handOf(index), ...strays];
  const running = withCompanions(hand, true);
  const brought = [...running].filter(
    (one) => fixtures.has(keyOf(one.key)) && needed.has(one) && !neededEarlier.has(one),
  );
  return { running, owned: new Set([...hand, ...brought]) };
}
