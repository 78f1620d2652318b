import { optionsAffecting, type Settings } from '../config/settings.ts';
import { digestOf } from '../host/cache/digest.ts';
import type { Shard } from '../model/report.ts';
import { keyOf } from '../model/result.ts';
import { compareText } from '../model/text/words.ts';
import type { ShardInputs } from '../sources/source.ts';
import { companionFinder, companionKeysOf, type Dealt } from './companions.ts';

type ShardChoice = Settings['shard'];

export interface ShardShare<T> {
  /** The tests that the shard runs. */
  running: Set<T>;
  /** Those of them whose result belongs to this shard. The others are another's too. */
  owned: Set<T>;
}

const sortNameOf = ({ key }: Dealt): string =>
  [key.tuple, key.variant, key.case.normalize()].join('\0');

/** The order depends only on the names, so that every shard arrives at the same one. */
export const inShardOrder = <T extends Dealt>(tests: T[]): T[] =>
  tests
    .map((one) => ({ one, name: sortNameOf(one) }))
    .toSorted((a, b) => compareText(a.name, b.name))
    .map(({ one }) => one);

/** Deals tests round robin. A fixture's tests run in every shard that needs them, and the first owns them. */
export function shareOf<T extends Dealt>(wanted: Set<T>, shard: ShardChoice): ShardShare<T> {
  if (!shard) return { running: wanted, owned: wanted };
  const withCompanions = companionFinder(wanted);
  const fixtures = new Set([...wanted].flatMap((one) => companionKeysOf(one, false)));
  const isFixture = ({ key }: T): boolean => fixtures.has(keyOf(key));
  const dealt = inShardOrder([...wanted].filter((one) => !isFixture(one)));
  // Fixtures that only need each other would be in no hand, so the first shard takes them.
  const needed = withCompanions(dealt, true);
  const strays = [...wanted].filter((one) => !needed.has(one));
  const handsOf = (isCounted: (index: number) => boolean): T[] => [
    ...dealt.filter((_, at) => isCounted((at % shard.count) + 1)),
    ...(isCounted(1) ? strays : []),
  ];
  const hand = handsOf((index) => index === shard.index);
  const running = withCompanions(hand, true);
  const neededEarlier = withCompanions(
    handsOf((index) => index < shard.index),
    true,
  );
  const brought = [...running].filter((one) => isFixture(one) && !neededEarlier.has(one));
  return { running, owned: new Set([...hand, ...brought]) };
}

/** Makes the record by which `merge` knows the shards of one run. `wanted` are the tests of them all. */
export function recordShard(
  settings: Settings,
  wanted: Dealt[],
  { parts, withoutPlaces, sources }: Omit<ShardInputs, 'afterRun'>,
): Shard | undefined {
  const shared = JSON.stringify(
    [optionsAffecting(settings, 'build', 'run'), parts],
    (_, value: unknown) => (typeof value === 'string' ? withoutPlaces(value) : value),
  );
  const plan = digestOf(wanted.map(sortNameOf).toSorted(compareText), shared);
  return settings.shard && { ...settings.shard, plan, planned: wanted.length, sources };
}
