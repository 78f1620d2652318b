import { unique } from '../../../model/collections.ts';
import type { Faulty } from '../check/fault.ts';
import { FEATURES, featuresOf, type FeatureName } from '../signatures/features.ts';
import { argumentsOf, typesOf, type Signature } from '../signatures/types.ts';

/** With this many arguments, it matters which registers are left. */
const MANY_ARGUMENTS = 4;

/**
 * A compiler that mishandles one of these members does so whatever stands beside it. The plain
 * members around it, or their absence, only decide how the fault shows.
 */
const ODD_MEMBERS: FeatureName[] = ['zeroWidth', 'unnamed', 'zeroLength'];
const BYSTANDERS: FeatureName[] = ['empty', 'float', 'longDouble', 'complex'];
const OF_AGGREGATES: FeatureName[] = [
  ...ODD_MEMBERS,
  'packed',
  'aligned',
  'union',
  'bitField',
  'empty',
];

function positionOf(signature: Signature): string {
  if (signature.returns) return 'result';
  const isLate = signature.variadic.length === 0 && argumentsOf(signature).length >= MANY_ARGUMENTS;
  return isLate ? 'late-argument' : 'argument';
}

/**
 * Names a shrunk failure after what shrinking could not take away, such as
 * `union-zero-width-bit-field-argument`. Failures with one name count as having one cause. The name
 * holds no detail of the signature, so another seed gives the cause the same name.
 */
export function causeOf({ signature, fault }: Faulty): string {
  const [types, all] = [typesOf(signature), featuresOf(signature)];
  const hasAny = (names: FeatureName[]): boolean => names.some((name) => all.includes(name));
  const sizes = unique(types.flatMap((type) => (type.kind === 'vector' ? type.bytes : [])));
  const words = all
    .filter((name) => !(hasAny(ODD_MEMBERS) && BYSTANDERS.includes(name)))
    .map((name) => FEATURES[name].word + (name === 'vector' ? Math.min(...sizes) : ''));
  const isPlainStruct = types.some(({ kind }) => kind === 'struct') && !hasAny(OF_AGGREGATES);
  return [
    ...(isPlainStruct ? ['struct'] : words.length === 0 ? ['integer'] : []),
    ...words,
    fault.kind === 'call' ? positionOf(signature) : fault.kind,
  ].join('-');
}
