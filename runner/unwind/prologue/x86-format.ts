// Splits x86 code into instructions, which have no fixed length.
import type { Cursor } from '../../binary/cursor.ts';

export interface X86Fields {
  /** The opcode. One that follows `0f` has 0x100 added, and one of a later map has more. */
  opcode: number;
  /** Whether the operands are as wide as a pointer. */
  isWord: boolean;
  /** The register in the opcode's low bits. */
  inOpcode: number;
  /** The register field of the ModRM byte, which some opcodes use to choose an operation. */
  field: number;
  /** The other operand, if it is a register. */
  direct?: number;
  /** The other operand, if it is in memory at a fixed distance from a register. */
  memory?: { base: number; offset: number };
  immediate: number;
}

/**
 * One letter for each opcode, 16 to a row. `.` has no operand bytes, `m` a ModRM byte, `b` a byte,
 * `w` two bytes and `z` four, or two after the prefix 66. `B` and `Z` are `m` with `b` and `z`.
 * `p` is a prefix, and `?` needs a closer look.
 */
const ONE_BYTE = `
  mmmmbz..mmmmbz.? mmmmbz..mmmmbz.. mmmmbzp.mmmmbzp. mmmmbzp.mmmmbzp.
  ................ ................ ..mmppppzZbB.... bbbbbbbbbbbbbbbb
  BZBBmmmmmmmmmmmm ................ ????....bz...... bbbbbbbb????????
  BBw.mmBZ?.w..b.. mmmmbb..mmmmmmmm bbbbbbbbzz.b.... p.pp..??......mm`.replace(/\s/g, '');
const AFTER_0F = `
  mmmm.........m.B mmmmmmmmmmmmmmmm mmmmmmmmmmmmmmmm ........?.?.....
  mmmmmmmmmmmmmmmm mmmmmmmmmmmmmmmm mmmmmmmmmmmmmmmm BBBBmmm.mmmmmmmm
  zzzzzzzzzzzzzzzz mmmmmmmmmmmmmmmm ...mBmmm...mBmmm mmmmmmmmmmBmmmmm
  mmBmBBBm........ mmmmmmmmmmmmmmmm mmmmmmmmmmmmmmmm mmmmmmmmmmmmmmmm`.replace(/\s/g, '');

const [REX_W, REX_R, REX_X, REX_B] = [8, 4, 2, 1];
/** The number of bytes that follow each prefix of a vector instruction. */
const VECTOR_PREFIXES: Record<number, number> = { 0xc5: 1, 0xc4: 2, 0x62: 3 };

function readOpcode(first: number, cursor: Cursor, is64: boolean): number {
  const following = VECTOR_PREFIXES[first];
  // In 32-bit code the same bytes begin old instructions, which never have a register operand.
  if (following && (is64 || (cursor.bytes[cursor.offset] ?? 0) >= 0xc0)) {
    const [lead = 0] = cursor.take(following);
    return ((following === 1 ? 1 : lead & 7) << 8) | cursor.u8();
  }
  if (first !== 0x0f) return first;
  const second = cursor.u8();
  return second === 0x38 || second === 0x3a
    ? ((second === 0x38 ? 2 : 3) << 8) | cursor.u8()
    : 0x100 | second;
}

function readModRm(cursor: Cursor, rex: number): Pick<X86Fields, 'field' | 'direct' | 'memory'> {
  const byte = cursor.u8();
  const [mode, low] = [byte >> 6, byte & 7];
  const [field, high] = [((byte >> 3) & 7) + (rex & REX_R ? 8 : 0), rex & REX_B ? 8 : 0];
  if (mode === 3) return { field, direct: low + high };
  const scaled = low === 4 ? cursor.u8() : undefined;
  const base = (scaled ?? low) & 7;
  const hasNoBase = mode === 0 && base === 5;
  const size = mode === 2 || hasNoBase ? 4 : mode;
  const offset = size > 0 ? Number(cursor.signed(size)) : 0;
  const hasIndex = scaled !== undefined && (((scaled >> 3) & 7) !== 4 || (rex & REX_X) !== 0);
  return hasNoBase || hasIndex ? { field } : { field, memory: { base: base + high, offset } };
}

export function readX86(cursor: Cursor, wordSize: number): X86Fields {
  const is64 = wordSize === 8;
  let [first, usualSize] = [cursor.u8(), 4];
  for (; ONE_BYTE[first] === 'p'; first = cursor.u8()) if (first === 0x66) usualSize = 2;
  const rex = is64 && first >> 4 === 4 ? first : 0;
  if (rex & REX_W) usualSize = 4;
  const opcode = readOpcode(rex ? cursor.u8() : first, cursor, is64);
  const form =
    [ONE_BYTE, AFTER_0F][opcode >> 8]?.[opcode & 0xff] ?? (opcode >> 8 === 3 ? 'B' : 'm');
  const isTestGroup = opcode === 0xf6 || opcode === 0xf7;
  const operand = 'mBZ'.includes(form) || isTestGroup ? readModRm(cursor, rex) : { field: 0 };

  let size = { b: 1, B: 1, w: 2, z: usualSize, Z: usualSize }[form] ?? 0;
  if (isTestGroup && (operand.field & 7) < 2) size = opcode === 0xf6 ? 1 : usualSize;
  else if (opcode >> 2 === 0x28)
    cursor.skip(wordSize); // mov with a whole address
  else if (opcode >> 3 === 0x17)
    cursor.skip(rex & REX_W ? 8 : usualSize); // mov of a constant
  else if (opcode === 0xc8) cursor.skip(3); // enter
  return {
    opcode,
    isWord: is64 ? (rex & REX_W) !== 0 : usualSize === 4,
    inOpcode: (opcode & 7) + (rex & REX_B ? 8 : 0),
    ...operand,
    immediate: size > 0 ? Number(cursor.signed(size)) : 0,
  };
}
