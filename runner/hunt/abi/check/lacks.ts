// Finds the features that either compiler lacks, by having both build a few signatures with each.
import { UserError } from '../../../model/errors.ts';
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
import { loneSideOf, type CompilerSide } from './fault.ts';

export interface Lack {
  feature: FeatureName;
  /** This is undefined if the two halves compile but do not link. */
  side: CompilerSide | undefined;
  reason: string;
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

async function failureOf(
  crossing: Crossing,
  samples: FeatureSample[],
): Promise<Omit<Lack, 'feature'> | undefined> {
  const signatures = samples.flatMap(({ feature, types }): Signature | Signature[] =>
    feature === 'variadic'
      ? { returns: undefined, parameters: [INT], variadic: [INT, scalar('double')] }
      : types.map((type) => ({
          returns: type,
          parameters: [type, struct({ type })],
          variadic: [],
        })),
  );
  const plain = { returns: INT, parameters: [INT, scalar('double'), ONE_INT], variadic: [] };
  const assertions = samples.flatMap(({ assertion }) => assertion ?? []);
  const failure = await checkTogether(crossing, [plain, ...signatures], { assertions });
  if (Array.isArray(failure)) return undefined;
  return { side: loneSideOf({ kind: 'build', failure }), reason: failure.summary };
}

async function lacksAmong(crossing: Crossing, samples: FeatureSample[]): Promise<Lack[]> {
  const failure = await failureOf(crossing, samples);
  if (!failure) return [];
  if (samples.length === 1) return samples.map(({ feature }) => ({ feature, ...failure }));
  return (await Promise.all(samples.map((sample) => lacksAmong(crossing, [sample])))).flat();
}

/** Throws if even the plainest signature does not build, as nothing could then be checked. */
export async function findLacks(crossing: Crossing): Promise<Lack[]> {
  const groups = [USUAL, ...UNUSUAL.map((sample) => [sample])];
  const lacks = (await Promise.all(groups.map((group) => lacksAmong(crossing, group)))).flat();
  const failure = lacks.length >= USUAL.length && (await failureOf(crossing, []));
  if (!failure) return lacks;
  const { labels, variant } = crossing;
  const what =
    failure.side === undefined
      ? `the objects of ${labels.join(' and ')} do not link`
      : `${labels[failure.side]} does not compile a plain function`;
  throw new UserError(
    `${what} for ${variant.tuple.name}: ${failure.reason}. Check the compilers and their flags.`,
  );
}
