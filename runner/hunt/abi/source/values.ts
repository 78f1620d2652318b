// Chooses the values that a call passes and returns, and lists the fields in which to look for them.
import { Random } from '../signatures/random.ts';
import type { FailurePlace } from '../signatures/smaller.ts';
import {
  argumentsOf,
  isAggregate,
  keyOfSignature,
  SCALARS,
  VECTOR_ELEMENTS,
  type Aggregate,
  type CType,
  type ScalarName,
  type Signature,
} from '../signatures/types.ts';
import { argumentName, memberName, type Declarations } from './declarations.ts';

/** One thing to compare after a call. Padding is never a field. */
export interface Field {
  place: FailurePlace;
  /** What a report calls it, such as `a2.m1[0]`. */
  name: string;
  /** How it is compared. Every type that a compiler might need a helper routine for is `bytes`. */
  form: 'signed' | 'unsigned' | 'float' | 'double' | 'long double' | 'bytes';
  /** The C expressions for what arrived and for what was sent. */
  actual: string;
  expected: string;
}

export interface PassedValue {
  type: CType;
  name: string;
  /** This is undefined for a type that holds nothing. */
  initializer: string | undefined;
  fields: Field[];
}

export interface CallValues {
  args: PassedValue[];
  result: PassedValue | undefined;
}

type Filling = Pick<PassedValue, 'initializer'> & { fields: Omit<Field, 'place'>[] };

const hex = (value: bigint): string => `0x${value.toString(16)}`;

const MOST_PLAIN_DIGITS = 16;

/** Spells `whole` and a half as a failed check prints it. A smaller fraction would print rounded. */
function spellWithHalf(whole: bigint): string {
  const digits = `${whole}`;
  if (digits.length <= MOST_PLAIN_DIGITS) return `${digits}.5`;
  return `${digits.charAt(0)}.${digits.slice(1)}5e${digits.length - 1}`;
}

class ValueMaker {
  readonly #random: Random;
  readonly #declarations: Declarations;

  constructor(random: Random, declarations: Declarations) {
    this.#random = random;
    this.#declarations = declarations;
  }

  fill(type: CType, name: string, width?: number): Filling {
    if (isAggregate(type)) return this.#aggregate(type, name);
    const typeName = this.#declarations.nameOf(type);
    if (type.kind === 'bit-int') return this.#integer(name, typeName, type.bits, type.isSigned);
    if (type.kind === 'complex') {
      const [real, imaginary] = ['__real__', '__imag__'].map((part) =>
        this.#floating(`${part} ${name}`, type.part),
      ) as [Filling, Filling];
      return {
        initializer: `${real.initializer} + ${imaginary.initializer}i`,
        fields: [...real.fields, ...imaginary.fields],
      };
    }
    if (type.kind === 'vector') {
      const [, size = 1] = VECTOR_ELEMENTS.find(([element]) => element === type.element) ?? [];
      const elements = Array.from(
        { length: type.bytes / size },
        () => this.fill({ kind: 'scalar', name: type.element }, name).initializer,
      );
      const initializer = `{${elements.join(', ')}}`;
      const expected = `(${typeName})${initializer}`;
      return { initializer, fields: [{ name, form: 'bytes', actual: name, expected }] };
    }
    const { family, bits, isSigned = false } = SCALARS[type.name];
    if (family === 'floating') return this.#floating(name, type.name);
    if (family === 'integer') return this.#integer(name, typeName, width ?? bits, isSigned);
    const address = hex(this.#topBitSet(bits));
    return {
      initializer: `(${typeName})${address}ul`,
      fields: [{ name, form: 'unsigned', actual: `(unsigned long)${name}`, expected: address }],
    };
  }

  /** With its top bit set, a value shows whether it was extended in the wrong way. */
  #topBitSet(bits: number): bigint {
    return this.#random.bits(bits) | (1n << BigInt(bits - 1)) | 1n;
  }

  #integer(name: string, typeName: string, bits: number, isSigned: boolean): Filling {
    const raw = this.#topBitSet(bits);
    const value = isSigned ? BigInt.asIntN(bits, raw) : raw;
    if (bits <= 64) {
      const expected = isSigned ? `${value}` : hex(value);
      const form = isSigned ? 'signed' : 'unsigned';
      const actual = typeName.includes('_BitInt')
        ? `(${isSigned ? '' : 'unsigned '}long long)${name}`
        : name;
      return { initializer: expected, fields: [{ name, form, actual, expected }] };
    }
    const [low, high] = [value, value >> 64n].map((half) => hex(BigInt.asUintN(64, half)));
    const half = (which: string, shifted: string, expected = ''): Omit<Field, 'place'> => ({
      name: `the ${which} half of ${name}`,
      form: 'unsigned',
      actual: `(unsigned long long)${shifted}`,
      expected,
    });
    const unsignedName = typeName.replace(/^(?!unsigned)/, 'unsigned ');
    return {
      initializer: `(${typeName})((${unsignedName})${high} << 64 | ${low})`,
      fields: [half('low', name, low), half('high', `(${name} >> 64)`, high)],
    };
  }

  /** The number is exact in its type and uses all of its precision, so no half of it is zero. */
  #floating(name: string, type: ScalarName): Filling {
    const number = spellWithHalf(this.#topBitSet(SCALARS[type].bits) >> 1n);
    if (type === 'float' || type === 'double' || type === 'long double') {
      const expected = number + { float: 'f', double: '', 'long double': 'L' }[type];
      return { initializer: expected, fields: [{ name, form: type, actual: name, expected }] };
    }
    const literal = type === '__float128' ? `${number}Q` : number;
    return {
      initializer: `(${type})${literal}`,
      fields: [{ name, form: 'bytes', actual: name, expected: `(${type}){${literal}}` }],
    };
  }

  #aggregate({ kind, members }: Aggregate, name: string): Filling {
    const filled = members.flatMap(({ type, length, width, isUnnamed }, at) => {
      if (isUnnamed) return [];
      const path = `${name}.${memberName(at)}`;
      const parts = Array.from({ length: length ?? 1 }, (_, index) =>
        this.fill(type, length === undefined ? path : `${path}[${index}]`, width),
      );
      const fields = parts.flatMap((part) => part.fields);
      if (fields.length === 0) return [];
      const list = parts.map((part) => part.initializer).join(', ');
      return { text: `.${memberName(at)} = ${length === undefined ? list : `{${list}}`}`, fields };
    });
    const held = kind === 'union' ? filled.slice(0, 1) : filled;
    return {
      initializer: held.length > 0 ? `{${held.map(({ text }) => text).join(', ')}}` : undefined,
      fields: held.flatMap(({ fields }) => fields),
    };
  }
}

/**
 * The values depend on the whole signature. What an earlier call left in a register is then not
 * mistaken for a value that this call passed there.
 */
export function valuesOf(signature: Signature, declarations: Declarations): CallValues {
  const maker = new ValueMaker(new Random(keyOfSignature(signature)), declarations);
  const valueOf = (type: CType, name: string, place: FailurePlace): PassedValue => {
    const { initializer, fields } = maker.fill(type, name);
    return { type, name, initializer, fields: fields.map((field) => ({ ...field, place })) };
  };
  return {
    args: argumentsOf(signature).map((type, at) => valueOf(type, argumentName(at), at)),
    result: signature.returns && valueOf(signature.returns, 'result', 'result'),
  };
}

export const fieldsOf = ({ args, result }: CallValues): Field[] =>
  [...args, ...(result ? [result] : [])].flatMap(({ fields }) => fields);
