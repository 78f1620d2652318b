// Finds the features that either compiler lacks, by having both build a few signatures with each.
import { UserError } from '../../../model/errors.ts';
import type { BuildFailure } from '../../../model/outcome.ts';
import type { Crossing } from '../crossing.ts';
import type { FeatureName } from '../signatures/features.ts';
import {
  scalar,
  type Aggregate,
  type CType,
  type Member,
  type Signature,
} from '../signatures/types.ts';
import { checkTogether } from './check-batch.ts';
import { loneSideOf, type BatchFault } from './fault.ts';
import { explains } from './rejection.ts';

/** A feature whose probe does not build, and which the signatures must do without. */
export interface Lack {
  feature: FeatureName;
  failure: BuildFailure;
}

interface FeatureSample {
  feature: FeatureName;
  types: CType[];
  /** A small compiler may skip an attribute that it does not know, which this would show. */
  assertion?: string;
}

const INT = scalar('int');
const struct = (...members: Member[]): Aggregate => ({ kind: 'struct', members });
const ONE_INT = struct({ type: INT });

const refusedUnless = (name: string, declaration: string, truth: string): string =>
  `${declaration}; typedef char ${name}_is_ignored[${truth} ? 1 : -1];`;

/** Most compilers have all of these, so one build usually settles them. */
const USUAL: FeatureSample[] = [
  {
    feature: 'packed',
    types: [{ ...ONE_INT, isPacked: true }],
    assertion: refusedUnless(
      'packed',
      'struct tight { char c; int i; } __attribute__((packed))',
      'sizeof(struct tight) == 1 + sizeof(int)',
    ),
  },
  { feature: 'aligned', types: [{ ...struct({ type: INT, alignment: 16 }), alignment: 64 }] },
  { feature: 'union', types: [{ ...ONE_INT, kind: 'union' }] },
  {
    feature: 'zeroWidth',
    types: [struct({ type: INT }, { type: INT, width: 0, isUnnamed: true })],
  },
  { feature: 'unnamed', types: [struct({ type: INT }, { type: INT, width: 3, isUnnamed: true })] },
  { feature: 'bitField', types: [struct({ type: scalar('long long'), width: 40 })] },
  { feature: 'zeroLength', types: [struct({ type: INT }, { type: INT, length: 0 })] },
  { feature: 'empty', types: [struct()] },
  {
    feature: 'vector',
    types: [{ kind: 'vector', element: 'int', bytes: 16 }],
    assertion: refusedUnless(
      'vector_size',
      'typedef int four __attribute__((vector_size(16)))',
      'sizeof(four) == 16',
    ),
  },
  { feature: 'complex', types: [{ kind: 'complex', part: 'double' }] },
  { feature: 'longDouble', types: [scalar('long double')] },
  { feature: 'variadic', types: [] },
];

const UNUSUAL: FeatureSample[] = [
  { feature: 'bitInt', types: [7, 128].map((bits) => ({ kind: 'bit-int', bits, isSigned: true })) },
  { feature: 'int128', types: [scalar('__int128')] },
  { feature: 'float16', types: [scalar('_Float16')] },
  { feature: 'float128', types: [scalar('__float128')] },
];

const PLAIN: Signature = {
  returns: INT,
  parameters: [INT, scalar('double'), ONE_INT],
  variadic: [],
};

const signaturesOf = (samples: FeatureSample[]): Signature[] => [
  PLAIN,
  ...samples.flatMap(({ feature, types }): Signature | Signature[] =>
    feature === 'variadic'
      ? { returns: undefined, parameters: [INT], variadic: [INT, scalar('double')] }
      : types.map((type) => ({
          returns: type,
          parameters: [type, struct({ type })],
          variadic: [],
        })),
  ),
];

async function failureOf(
  crossing: Crossing,
  samples: FeatureSample[],
): Promise<BuildFailure | undefined> {
  const assertions = samples.flatMap(({ assertion }) => assertion ?? []);
  const checked = await checkTogether(crossing, signaturesOf(samples), { assertions });
  return Array.isArray(checked) ? undefined : checked;
}

/** Throws if even the plainest signature does not build, as nothing could then be checked. */
export async function findLacks(
  crossing: Crossing,
  onBatchFault: (fault: BatchFault) => void,
): Promise<Lack[]> {
  async function lacksAmong(samples: FeatureSample[]): Promise<Lack[]> {
    const failure = await failureOf(crossing, samples);
    if (!failure) return [];
    if (samples.length === 1) return samples.map(({ feature }) => ({ feature, failure }));
    const lacks = (await Promise.all(samples.map((sample) => lacksAmong([sample])))).flat();
    const count = signaturesOf(samples).length;
    if (!lacks.some((lack) => explains(lack.failure, failure)))
      onBatchFault({ signature: PLAIN, fault: { kind: 'build', failure }, count });
    return lacks;
  }
  const groups = [USUAL, ...UNUSUAL.map((sample) => [sample])];
  const lacks = (await Promise.all(groups.map(lacksAmong))).flat();
  const failure = lacks.length >= USUAL.length && (await failureOf(crossing, []));
  if (!failure) return lacks;
  const { labels, variant } = crossing;
  const side = loneSideOf({ kind: 'build', failure });
  const what =
    side === undefined
      ? `the objects of ${labels.join(' and ')} do not link`
      : `${labels[side]} does not compile a plain function`;
  throw new UserError(
    `${what} for ${variant.tuple.name}: ${failure.summary}. Check the compilers and their flags.`,
  );
}
