import { isAggregate, typesIn, typesOf, type CType, type Signature } from '../signatures/types.ts';
import { memberName, type Declarations } from './declarations.ts';

/** One thing about a type that both compilers must agree on. */
export interface LayoutFact {
  type: CType;
  /** What a report calls it, such as `the size of struct s1`. */
  name: string;
  /** For a bit-field, this gives the size of the type that holds it. */
  expression: string;
  /** No expression gives a bit-field's place, so it is read from an object with only its bits set. */
  bitField?: string;
  /** The expression says whether something is signed. Only such a one need not be a constant. */
  isSign?: boolean;
}

const PLAIN_BIT_FIELD = {
  name: 'a bit-field of plain int',
  expression: '(struct { int plain : 2; }){-1}.plain < 0',
  isSign: true,
};

function factsOf(type: CType, declarations: Declarations): LayoutFact[] {
  const name = declarations.nameOf(type);
  const size = `sizeof(${name})`;
  const ofMembers = (isAggregate(type) ? type.members : []).flatMap(({ width, isUnnamed }, at) => {
    const member = memberName(at);
    if (isUnnamed) return [];
    return width === undefined
      ? { name: `the offset of ${member} in ${name}`, expression: `offsetof(${name}, ${member})` }
      : { name: `the first bit of ${member} in ${name}`, expression: size, bitField: member };
  });
  // GCC's _Alignof stops at the widest register, although it aligns a vector to its whole size.
  const alignof = typesIn(type).some(({ kind }) => kind === 'vector') ? '__alignof__' : '_Alignof';
  const hasOpenSign = name === 'char' || name === 'wchar_t';
  return [
    ...ofMembers,
    { name: `the size of ${name}`, expression: size },
    { name: `the alignment of ${name}`, expression: `${alignof}(${name})` },
    ...(hasOpenSign ? [{ name, expression: `(${name})-1 < 0`, isSign: true }] : []),
    ...(ofMembers.some((fact) => 'bitField' in fact) ? [PLAIN_BIT_FIELD] : []),
  ].map((fact) => ({ ...fact, type }));
}

/** Inner types come first, since a difference in one of them explains those in the types around it. */
export const layoutFactsOf = (signature: Signature, declarations: Declarations): LayoutFact[] =>
  typesOf(signature).flatMap((type) => factsOf(type, declarations));
