// The C types and signatures that `kit-rt abi` generates. They are plain data, the same on every
// tuple, and nothing here knows how a compiler lays them out.

interface ScalarFacts {
  family: 'integer' | 'pointer' | 'floating';
  /** How many bits of a value the type holds on every tuple. For a float, that is its precision. */
  bits: number;
  isSigned?: boolean;
  /** The type that `...` turns it into. */
  promoted?: 'int' | 'double';
}

/** The keys are the spellings in C, from the plainest type to the most unusual. */
const SCALAR_FACTS = {
  int: { family: 'integer', bits: 32, isSigned: true },
  'long long': { family: 'integer', bits: 64, isSigned: true },
  'signed char': { family: 'integer', bits: 8, isSigned: true, promoted: 'int' },
  short: { family: 'integer', bits: 16, isSigned: true, promoted: 'int' },
  double: { family: 'floating', bits: 53 },
  float: { family: 'floating', bits: 24, promoted: 'double' },
  unsigned: { family: 'integer', bits: 32 },
  'unsigned long long': { family: 'integer', bits: 64 },
  'unsigned char': { family: 'integer', bits: 8, promoted: 'int' },
  'unsigned short': { family: 'integer', bits: 16, promoted: 'int' },
  long: { family: 'integer', bits: 32, isSigned: true },
  'unsigned long': { family: 'integer', bits: 32 },
  'void *': { family: 'pointer', bits: 32 },
  function_pointer: { family: 'pointer', bits: 32 },
  char: { family: 'integer', bits: 7, promoted: 'int' },
  _Bool: { family: 'integer', bits: 1, promoted: 'int' },
  'enum small': { family: 'integer', bits: 7, promoted: 'int' },
  wchar_t: { family: 'integer', bits: 15, promoted: 'int' },
  'long double': { family: 'floating', bits: 64 },
  __int128: { family: 'integer', bits: 128, isSigned: true },
  'unsigned __int128': { family: 'integer', bits: 128 },
  _Float16: { family: 'floating', bits: 11 },
  __float128: { family: 'floating', bits: 64 },
} satisfies Record<string, ScalarFacts>;

export type ScalarName = keyof typeof SCALAR_FACTS;

export const SCALARS: Record<ScalarName, ScalarFacts> = SCALAR_FACTS;
export const SCALAR_NAMES = Object.keys(SCALARS) as ScalarName[];

export interface Scalar {
  kind: 'scalar';
  name: ScalarName;
}

export interface Aggregate {
  kind: 'struct' | 'union';
  /** A union holds a value in its first named member that has room for one. */
  members: Member[];
  isPacked?: boolean;
  alignment?: number;
}

export interface Member {
  type: CType;
  /** The member is an array of this many elements. */
  length?: number;
  /** The member is a bit-field of this many bits. */
  width?: number;
  isUnnamed?: boolean;
  alignment?: number;
}

export type CType =
  | Scalar
  | Aggregate
  | { kind: 'complex'; part: ScalarName }
  | { kind: 'bit-int'; bits: number; isSigned: boolean }
  | { kind: 'vector'; element: ScalarName; bytes: number };

export interface Signature {
  returns: CType | undefined;
  parameters: CType[];
  /** The types that follow `...`. A function without any is not variadic. */
  variadic: CType[];
}

/** The types that a vector can hold, with their sizes in bytes. */
export const VECTOR_ELEMENTS: [ScalarName, number][] = [
  ['int', 4],
  ['long long', 8],
  ['signed char', 1],
  ['short', 2],
  ['double', 8],
  ['float', 4],
];

export const scalar = (name: ScalarName): Scalar => ({ kind: 'scalar', name });

export const isAggregate = (type: CType): type is Aggregate => 'members' in type;

export const argumentsOf = ({ parameters, variadic }: Signature): CType[] => [
  ...parameters,
  ...variadic,
];

/** Lists a type and all those inside it, the inner ones first. */
export const typesIn = (type: CType): CType[] => [
  ...(isAggregate(type) ? type.members.flatMap((member) => typesIn(member.type)) : []),
  type,
];

export const typesOf = (signature: Signature): CType[] =>
  [...argumentsOf(signature), ...(signature.returns ? [signature.returns] : [])].flatMap(typesIn);

/** A text that two types share only if they are the same. */
export function keyOfType(type: CType): string {
  if (!isAggregate(type)) {
    if (type.kind === 'scalar') return type.name;
    if (type.kind === 'complex') return `complex ${type.part}`;
    return type.kind === 'vector'
      ? `${type.element}<${type.bytes}>`
      : `${type.isSigned ? 'i' : 'u'}${type.bits}`;
  }
  const members = type.members.map(({ type: inner, length, width, isUnnamed, alignment }) =>
    [keyOfType(inner), length, width, isUnnamed ? 'unnamed' : '', alignment].join(':'),
  );
  return `${type.kind}${type.isPacked ? ' packed' : ''}${type.alignment ?? ''}{${members.join(';')}}`;
}

export const keyOfSignature = ({ returns, parameters, variadic }: Signature): string =>
  [returns ? [returns] : [], parameters, variadic]
    .map((types) => types.map(keyOfType).join(','))
    .join('|');

const promote = (type: CType): CType =>
  type.kind === 'scalar' ? scalar(SCALARS[type.name].promoted ?? type.name) : type;

/**
 * Makes a signature obey C's rules for `...`: a parameter comes before it, and neither that
 * parameter nor what follows has a type that the call would promote.
 */
export function legalized(signature: Signature): Signature {
  const { returns, parameters, variadic } = signature;
  if (variadic.length === 0) return signature;
  return {
    returns,
    parameters: [...parameters.slice(0, -1), promote(parameters.at(-1) ?? scalar('int'))],
    variadic: variadic.map(promote),
  };
}

/** Rewrites every type of a signature, the inner ones first. */
export function mapTypes(signature: Signature, change: (type: CType) => CType): Signature {
  const deep = (type: CType): CType =>
    change(
      isAggregate(type)
        ? { ...type, members: type.members.map((one) => ({ ...one, type: deep(one.type) })) }
        : type,
    );
  return legalized({
    returns: signature.returns && deep(signature.returns),
    parameters: signature.parameters.map(deep),
    variadic: signature.variadic.map(deep),
  });
}
