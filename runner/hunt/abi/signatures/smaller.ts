// Lists the signatures that the shrinker tries in place of one that fails.
import { FEATURES, featuresOf } from './features.ts';
import {
  argumentsOf,
  isAggregate,
  keyOfSignature,
  legalized,
  mapTypes,
  scalar,
  SCALAR_NAMES,
  SCALARS,
  typesIn,
  VECTOR_ELEMENTS,
  type Aggregate,
  type CType,
  type Member,
  type ScalarName,
  type Signature,
} from './types.ts';

const INT = scalar('int');
const PLAIN_SCALARS = SCALAR_NAMES.slice(0, SCALAR_NAMES.indexOf('float') + 1);
const VECTOR_SIZES = [16, 8, 4, 2, 32];
const BIT_INT_SIZES = [32, 64, 128, 8, 65];
const ALIGNMENTS = [8, 16, 32];

const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);

/** A value that is not among the preferred ones ranks after them all. */
const rankIn = <T>(preferred: T[], value: T): number =>
  preferred.includes(value) ? preferred.indexOf(value) : preferred.length;

// The weights make anything unusual dearer than the few ordinary members that could replace it, so
// that a finding keeps only the features that it needs.
const [VALUE, UNUSUAL] = [100, 1000];

function weightOfScalar(name: ScalarName): number {
  const rank = SCALAR_NAMES.indexOf(name);
  return VALUE + rank + (rank >= SCALAR_NAMES.indexOf('long double') ? UNUSUAL : 0);
}

const weightOfAlignment = (alignment: number | undefined): number =>
  alignment ? UNUSUAL + alignment : 0;

function weightOfMember({ type, length, width, isUnnamed, alignment }: Member): number {
  const elements = length === undefined ? 1 : Math.max(1, length);
  return sum([
    weightOfType(type) * elements,
    length === undefined ? 0 : length === 0 ? 2 * UNUSUAL : VALUE,
    width === undefined ? 0 : UNUSUAL + width,
    isUnnamed ? VALUE : 0,
    weightOfAlignment(alignment),
  ]);
}

function weightOfType(type: CType): number {
  if (isAggregate(type))
    return sum([
      VALUE * (type.kind === 'union' ? 2 : 1),
      type.isPacked ? UNUSUAL : 0,
      weightOfAlignment(type.alignment),
      type.members.length === 0 ? UNUSUAL : 0,
      ...type.members.map(weightOfMember),
    ]);
  if (type.kind === 'scalar') return weightOfScalar(type.name);
  if (type.kind === 'complex') return UNUSUAL + 2 * weightOfScalar(type.part);
  if (type.kind === 'vector')
    return 2 * UNUSUAL + weightOfScalar(type.element) + 10 * rankIn(VECTOR_SIZES, type.bytes);
  return 2 * UNUSUAL + 2 * rankIn(BIT_INT_SIZES, type.bits) + (type.isSigned ? 0 : 1);
}

/** Every step of the shrinker lowers this, so shrinking always ends. */
export const weightOf = (signature: Signature): number =>
  sum([
    ...argumentsOf(signature).map(weightOfType),
    signature.returns ? weightOfType(signature.returns) + 1 : 0,
    signature.variadic.length > 0 ? VALUE + signature.variadic.length : 0,
  ]);

const structOf = (...names: ScalarName[]): Aggregate => ({
  kind: 'struct',
  members: names.map((name) => ({ type: scalar(name) })),
});

/** Ordinary types that take as many registers, or as much memory, as an unusual one may. */
const STAND_INS = [
  INT,
  scalar('long long'),
  scalar('double'),
  structOf('long long', 'long long'),
  structOf('long long', 'long long', 'long long'),
];

function membersInPlaceOf(member: Member): Member[][] {
  const { type, length, width, isUnnamed, alignment } = member;
  const changed = (...changes: Partial<Member>[]): Member[][] =>
    changes.map((change) => [{ ...member, ...change }]);
  if (width !== undefined) {
    const fitting = PLAIN_SCALARS.filter(
      (name) => SCALARS[name].family === 'integer' && SCALARS[name].bits >= width,
    );
    return [
      [{ type }],
      ...(width > 0 && isUnnamed ? changed({ isUnnamed: false }, { width: 0 }) : []),
      ...[1, 9, 17, 33].flatMap((less) => (less < width ? changed({ width: less }) : [])),
      ...changed(...fitting.map((name) => ({ type: scalar(name) }))),
    ];
  }
  const element = { ...member, length: undefined };
  return [
    ...(length === undefined ? [] : [[element]]),
    ...(length && length > 1 ? [Array.from({ length }, () => element)] : []),
    ...(length === undefined && type.kind === 'struct' ? [type.members] : []),
    ...(alignment ? changed(...[undefined, ...ALIGNMENTS].map((to) => ({ alignment: to }))) : []),
    ...changed(...typesInPlaceOf(type).map((to) => ({ type: to }))),
  ];
}

function aggregatesInPlaceOf(type: Aggregate): CType[] {
  const { members } = type;
  const replacing = (at: number, ...others: Member[]): CType => ({
    ...type,
    members: members.toSpliced(at, 1, ...others),
  });
  return [
    ...members.map((member) => member.type),
    ...members.map((_, at) => replacing(at)),
    { ...type, kind: 'struct' },
    { ...type, isPacked: false },
    ...[undefined, ...ALIGNMENTS].map((alignment) => ({ ...type, alignment })),
    ...members.flatMap((member, at) =>
      membersInPlaceOf(member).map((others) => replacing(at, ...others)),
    ),
  ];
}

/** Some of these are no simpler than the type. The weight decides. */
function typesInPlaceOf(type: CType): CType[] {
  if (isAggregate(type)) return [...STAND_INS, ...aggregatesInPlaceOf(type)];
  if (type.kind === 'scalar')
    return [...PLAIN_SCALARS.map(scalar), ...STAND_INS, scalar('long double'), scalar('__int128')];
  if (type.kind === 'complex')
    return [
      ...STAND_INS,
      scalar(type.part),
      structOf(type.part, type.part),
      { ...type, part: 'double' },
    ];
  if (type.kind === 'bit-int')
    return [
      ...STAND_INS,
      ...BIT_INT_SIZES.map((bits) => ({ ...type, bits })),
      { ...type, isSigned: true },
    ];
  const vectors = VECTOR_SIZES.flatMap((bytes) =>
    VECTOR_ELEMENTS.filter(
      ([element, size]) => size <= bytes && (bytes === type.bytes || element === type.element),
    ).map(([element]) => ({ ...type, element, bytes })),
  );
  return [...STAND_INS, scalar('long double'), ...vectors];
}

/** Replaces each argument with the ones that `change` gives for it. */
function mapArguments(
  signature: Signature,
  change: (type: CType, at: number) => CType[],
): Signature {
  const { returns, parameters, variadic } = signature;
  return {
    returns,
    parameters: parameters.flatMap(change),
    variadic: variadic.flatMap((type, at) => change(type, parameters.length + at)),
  };
}

/** Where a failure showed: in the argument with this index, or in the returned value. */
export type FailurePlace = number | 'result';

const taking = (type: CType): Signature => ({
  returns: undefined,
  parameters: [type],
  variadic: [],
});

/** Large steps that keep little but the place of the failure. A crash has no place, so all are tried. */
function leapsFrom(signature: Signature, place: FailurePlace | undefined): Signature[] {
  const { returns, parameters } = signature;
  const all = argumentsOf(signature);
  const ofResult = returns ? [taking(returns), { returns, parameters: [], variadic: [] }] : [];
  const alone = (type: CType, at: number): Signature[] => [
    taking(type),
    ...(at >= parameters.length ? [{ ...taking(INT), variadic: [type] }] : []),
  ];
  if (place === 'result') return ofResult;
  const suspects = all.flatMap((type, at) =>
    at === place || (at < (place ?? Infinity) && type.kind !== 'scalar') ? { type, at } : [],
  );
  if (place === undefined)
    return [...ofResult, ...suspects.flatMap(({ type, at }) => alone(type, at))];
  const upToPlace = mapArguments(signature, (type, at) => (at <= place ? [type] : []));
  const filler = (type: CType): CType =>
    typesIn(type).some((one) => one.kind === 'scalar' && SCALARS[one.name].family === 'floating')
      ? scalar('double')
      : INT;
  const plainly = (fill: (type: CType) => CType[]): Signature => ({
    ...mapArguments(upToPlace, (type, at) => (at === place ? [type] : fill(type))),
    returns: undefined,
  });
  return [
    ...suspects.slice(-1).flatMap(({ type, at }) => alone(type, at)),
    ...suspects.slice(-1).map(({ type }) => ({ ...taking(type), parameters: [INT, type] })),
    // An argument that takes the wrong room shows only in the one after it.
    ...suspects.toReversed().map(({ type }) => ({ ...taking(type), parameters: [type, INT] })),
    plainly((type) => (filler(type) === INT ? [INT] : [])),
    plainly((type) => (filler(type) === INT ? [] : [filler(type)])),
    plainly((type) => [filler(type)]),
    { ...upToPlace, returns: undefined },
    upToPlace,
  ];
}

function stepsFrom(signature: Signature): Signature[] {
  const { returns, parameters, variadic } = signature;
  const all = argumentsOf(signature);
  const replacing = (at: number, ...types: CType[]): Signature =>
    mapArguments(signature, (type, index) => (index === at ? types : [type]));
  const plainIntegers = mapTypes(signature, (type) =>
    type.kind === 'scalar' && SCALARS[type.name].bits === 32 ? INT : type,
  );
  return [
    { ...signature, returns: undefined },
    ...featuresOf(signature).map((name) => FEATURES[name].without(signature)),
    // Dropping several arguments at once keeps the later ones aligned as they were.
    ...[4, 2].map((count) => mapArguments(signature, (type, at) => (at < count ? [] : [type]))),
    ...all.map((_, at) => replacing(all.length - 1 - at)),
    { returns, parameters: [...parameters, ...variadic.slice(0, 1)], variadic: variadic.slice(1) },
    // A result in memory takes a register for its address, as one more argument would.
    { returns: undefined, parameters: [INT, ...parameters], variadic },
    plainIntegers,
    ...(returns ? typesInPlaceOf(returns).map((type) => ({ ...signature, returns: type })) : []),
    ...all.flatMap((type, at) => [
      ...(isAggregate(type) ? [replacing(at, ...type.members.map((one) => one.type))] : []),
      ...typesInPlaceOf(type).map((other) => replacing(at, other)),
    ]),
  ];
}

export interface KeyedSignature {
  signature: Signature;
  key: string;
}

function lighterThan(signature: Signature, others: Signature[]): KeyedSignature[] {
  const weight = weightOf(signature);
  const lighter = others.map(legalized).filter((other) => weightOf(other) < weight);
  const byKey = new Map(lighter.map((other) => [keyOfSignature(other), other]));
  return Array.from(byKey, ([key, other]) => ({ key, signature: other }));
}

/** The large steps. `suspect` is the place of a failed call, or the type whose layout differs. */
export const leapsOf = (
  signature: Signature,
  suspect: FailurePlace | CType | undefined,
): KeyedSignature[] =>
  lighterThan(
    signature,
    typeof suspect === 'object' ? [taking(suspect)] : leapsFrom(signature, suspect),
  );

/** The small steps. A signature is as small as it gets when none of these fails. */
export const stepsOf = (signature: Signature): KeyedSignature[] =>
  lighterThan(signature, stepsFrom(signature));
