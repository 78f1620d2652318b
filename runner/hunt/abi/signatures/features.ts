// A feature is something notable in a signature. Features are what a compiler may lack, what the
// shrinker first tries to do without, and what a finding is named after.
import {
  argumentsOf,
  isAggregate,
  mapTypes,
  scalar,
  typesOf,
  type CType,
  type Member,
  type ScalarName,
  type Signature,
} from './types.ts';

export interface Feature {
  /** The feature's part in the name of a finding. */
  word: string;
  /** What a report calls it. */
  title: string;
  isIn: (signature: Signature) => boolean;
  /** Returns the most similar signature that does not have the feature. */
  without: (signature: Signature) => Signature;
}

/** `plainer` returns undefined for a type that does not have the feature. */
const ofTypes = (
  word: string,
  title: string,
  plainer: (type: CType) => CType | undefined,
): Feature => ({
  word,
  title,
  isIn: (signature) => typesOf(signature).some(plainer),
  without: (signature) => mapTypes(signature, (type) => plainer(type) ?? type),
});

const ofMembers = (
  word: string,
  title: string,
  has: (member: Member) => boolean,
  plainer: (member: Member) => Member[] = () => [],
): Feature =>
  ofTypes(word, title, (type) =>
    isAggregate(type) && type.members.some(has)
      ? { ...type, members: type.members.flatMap((one) => (has(one) ? plainer(one) : one)) }
      : undefined,
  );

const ofScalars = (
  word: string,
  title: string,
  plainer: Partial<Record<ScalarName, ScalarName>>,
): Feature =>
  ofTypes(word, title, (type) => {
    const name = type.kind === 'scalar' ? plainer[type.name] : undefined;
    return name && scalar(name);
  });

const FEATURE_TABLE = {
  packed: ofTypes('packed', 'packed types', (type) =>
    isAggregate(type) && type.isPacked ? { ...type, isPacked: false } : undefined,
  ),
  aligned: ofTypes('over-aligned', 'over-aligned types', (type) =>
    isAggregate(type) && [type, ...type.members].some(({ alignment }) => alignment)
      ? {
          ...type,
          alignment: undefined,
          members: type.members.map((one) => ({ ...one, alignment: undefined })),
        }
      : undefined,
  ),
  union: ofTypes('union', 'unions', (type) =>
    type.kind === 'union' ? { ...type, kind: 'struct' } : undefined,
  ),
  zeroWidth: ofMembers('zero-width-bit-field', 'zero-width bit-fields', ({ width }) => width === 0),
  unnamed: ofMembers(
    'unnamed-bit-field',
    'unnamed bit-fields',
    ({ isUnnamed, width }) => Boolean(isUnnamed && width),
    (member) => [{ ...member, isUnnamed: false }],
  ),
  bitField: ofMembers(
    'bit-field',
    'bit-fields',
    ({ isUnnamed, width }) => Boolean(!isUnnamed && width),
    ({ type }) => [{ type }],
  ),
  zeroLength: ofMembers('zero-length-array', 'zero-length arrays', ({ length }) => length === 0),
  // This comes after the features whose removal can leave a struct empty.
  empty: ofTypes('empty', 'empty structs', (type) =>
    isAggregate(type) && type.members.every(({ isUnnamed, length }) => isUnnamed || length === 0)
      ? { ...type, members: [...type.members, { type: scalar('int') }] }
      : undefined,
  ),
  vector: ofTypes('vector', 'vectors', (type) =>
    type.kind === 'vector' ? scalar(type.element) : undefined,
  ),
  complex: ofTypes('complex', 'complex numbers', (type) =>
    type.kind === 'complex' ? scalar(type.part) : undefined,
  ),
  bitInt: ofTypes('bitint', '_BitInt', (type) =>
    type.kind === 'bit-int' ? scalar(type.bits > 32 ? 'long long' : 'int') : undefined,
  ),
  int128: ofScalars('int128', '__int128', {
    __int128: 'long long',
    'unsigned __int128': 'long long',
  }),
  float16: ofScalars('float16', '_Float16', { _Float16: 'float' }),
  float128: ofScalars('float128', '__float128', { __float128: 'double' }),
  longDouble: ofScalars('long-double', 'long double', { 'long double': 'double' }),
  float: ofScalars('float', 'float and double', { float: 'int', double: 'long long' }),
  enum: ofScalars('enum', 'enums', { 'enum small': 'int' }),
  wchar: ofScalars('wchar', 'wchar_t', { wchar_t: 'int' }),
  bool: ofScalars('bool', '_Bool', { _Bool: 'unsigned char' }),
  char: ofScalars('char', 'plain char', { char: 'signed char' }),
  variadic: {
    word: 'variadic',
    title: 'variadic calls',
    isIn: ({ variadic }) => variadic.length > 0,
    without: (signature) => ({ ...signature, parameters: argumentsOf(signature), variadic: [] }),
  },
} satisfies Record<string, Feature>;

export type FeatureName = keyof typeof FEATURE_TABLE;

export const FEATURES: Record<FeatureName, Feature> = FEATURE_TABLE;
export const FEATURE_NAMES = Object.keys(FEATURES) as FeatureName[];

export const featuresOf = (signature: Signature): FeatureName[] =>
  FEATURE_NAMES.filter((name) => FEATURES[name].isIn(signature));

export const withoutFeatures = (signature: Signature, names: FeatureName[]): Signature =>
  FEATURE_NAMES.filter((name) => names.includes(name)).reduce(
    (rest, name) => FEATURES[name].without(rest),
    signature,
  );
