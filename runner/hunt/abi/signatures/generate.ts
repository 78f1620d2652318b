import type { FeatureName } from './features.ts';
import { Random } from './random.ts';
import {
  isAggregate,
  legalized,
  scalar,
  SCALAR_NAMES,
  SCALARS,
  VECTOR_ELEMENTS,
  type Aggregate,
  type CType,
  type Member,
  type ScalarName,
  type Signature,
} from './types.ts';

/**
 * Each signature draws on only a few of these. With all of them at once, nearly every signature
 * would hold the commonest disagreement, which would hide the others.
 */
const RARE_FEATURES: FeatureName[] = [
  'packed',
  'aligned',
  'zeroWidth',
  'unnamed',
  'bitField',
  'zeroLength',
  'empty',
  'vector',
  'complex',
  'bitInt',
  'int128',
  'float16',
  'float128',
  'longDouble',
];
const RARE_CHANCE = 0.17;

const ORDINARY = SCALAR_NAMES.slice(0, SCALAR_NAMES.indexOf('long double'));
const INTEGERS = ORDINARY.filter((name) => SCALARS[name].family !== 'floating');
const FLOATS: ScalarName[] = ['float', 'double'];
const BIT_FIELD_TYPES: ScalarName[] = [
  'int',
  'unsigned',
  'long long',
  'unsigned long long',
  'short',
  'unsigned short',
  'signed char',
  'unsigned char',
  '_Bool',
];

const DEEPEST = 3;
/** Larger types all go through memory in the same way, and only take longer to compile. */
const MOST_VALUES_IN_TYPE = 16;

const valueCountOf = (type: CType): number =>
  isAggregate(type)
    ? type.members.reduce((sum, one) => sum + valueCountOf(one.type) * (one.length ?? 1), 0)
    : 1;

class SignatureMaker {
  readonly #random: Random;
  readonly #features: FeatureName[];

  constructor(random: Random) {
    this.#random = random;
    this.#features = RARE_FEATURES.filter(() => random.chance(RARE_CHANCE));
  }

  signature(): Signature {
    const random = this.#random;
    const mixed = (count: number): CType[] => Array.from({ length: count }, () => this.#type());
    const types = random.chance(0.6)
      ? mixed(random.between(0, 5))
      : [...this.#registerFillers(), ...mixed(random.between(1, 4))];
    const fixed = random.chance(0.2) ? random.between(1, Math.max(1, types.length - 1)) : Infinity;
    return legalized({
      returns: random.chance(0.85) ? this.#type() : undefined,
      parameters: types.slice(0, fixed),
      variadic: types.slice(fixed),
    });
  }

  /** Scalars that use up most or all registers of a kind. POWER has the most: 13 for floats. */
  #registerFillers(): CType[] {
    const random = this.#random;
    const [integers, floats] = random.pick([
      [random.between(2, 9), 0],
      [0, random.between(3, 16)],
      [random.between(2, 9), random.between(3, 14)],
    ] as const);
    const types = Array.from({ length: integers }, () => scalar(random.pick(INTEGERS)));
    for (let made = 0; made < floats; made++)
      types.splice(random.between(0, types.length), 0, scalar(random.pick(FLOATS)));
    return types;
  }

  #wants(feature: FeatureName, probability: number): boolean {
    return this.#features.includes(feature) && this.#random.chance(probability);
  }

  #type(): CType {
    if (this.#random.chance(0.4)) return this.#simple();
    for (;;) {
      // Many ABIs have special rules for an aggregate whose values are all of one floating type.
      const only = this.#random.chance(0.3) ? this.#simple(FLOATS) : undefined;
      const type = this.#aggregate(1, only);
      if (valueCountOf(type) <= MOST_VALUES_IN_TYPE) return type;
    }
  }

  #simple(ordinary: ScalarName[] = this.#random.chance(0.3) ? FLOATS : ORDINARY): CType {
    const random = this.#random;
    if (this.#wants('vector', 0.3)) {
      const [element, size] = random.pick(VECTOR_ELEMENTS);
      const bytes = Math.max(size, random.pick([2, 4, 8, 8, 16, 16, 16, 32]));
      return { kind: 'vector', element, bytes };
    }
    if (this.#wants('complex', 0.3))
      return { kind: 'complex', part: random.pick([...FLOATS, ...FLOATS, 'long double']) };
    if (this.#wants('bitInt', 0.3)) {
      const bits = random.chance(0.5) ? random.between(2, 128) : random.pick([8, 32, 64, 65, 128]);
      return { kind: 'bit-int', bits, isSigned: random.chance(0.5) };
    }
    if (this.#wants('int128', 0.3)) return scalar(random.pick(['__int128', 'unsigned __int128']));
    if (this.#wants('float16', 0.3)) return scalar('_Float16');
    if (this.#wants('float128', 0.3)) return scalar('__float128');
    return scalar(this.#wants('longDouble', 0.3) ? 'long double' : random.pick(ordinary));
  }

  #aggregate(depth: number, only: CType | undefined): Aggregate {
    const random = this.#random;
    const count = this.#wants('empty', 0.25) ? 0 : random.pick([1, 1, 2, 2, 2, 3, 3, 4, 5]);
    const members = Array.from({ length: count }, () => this.#member(depth, only));
    const add = (member: Member): unknown =>
      members.splice(random.between(0, members.length), 0, member);
    if (this.#wants('zeroWidth', 0.5)) add({ ...this.#bitField(), width: 0, isUnnamed: true });
    if (this.#wants('unnamed', 0.5)) add({ ...this.#bitField(), isUnnamed: true });
    if (this.#wants('zeroLength', 0.4)) add({ type: only ?? this.#simple(), length: 0 });
    return {
      kind: random.chance(0.2) ? 'union' : 'struct',
      members,
      isPacked: this.#wants('packed', 0.5),
      alignment: this.#wants('aligned', 0.3) ? random.pick([8, 16, 16, 32, 64]) : undefined,
    };
  }

  #member(depth: number, only: CType | undefined): Member {
    const random = this.#random;
    if (!only && this.#wants('bitField', 0.6)) return this.#bitField();
    const isNested = depth < DEEPEST && random.chance(0.2);
    return {
      type: isNested ? this.#aggregate(depth + 1, only) : (only ?? this.#simple()),
      length: random.chance(0.15) ? random.between(1, 4) : undefined,
      alignment: this.#wants('aligned', 0.15) ? random.pick([8, 16, 32]) : undefined,
    };
  }

  #bitField(): Member {
    const name = this.#random.pick(BIT_FIELD_TYPES);
    return { type: scalar(name), width: this.#random.between(1, SCALARS[name].bits) };
  }
}

/** The signature with this number. It depends on nothing else, so shards can share out the numbers. */
export const generateSignature = (seed: string, number: number): Signature =>
  new SignatureMaker(new Random(`${seed} ${number}`)).signature();
