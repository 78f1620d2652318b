export interface MemoryAccess {
  isWrite: boolean;
  size: number;
  address: number;
}

/** The sizes of the loads and stores with two registers, by their opcode. The first three store. */
const REGISTER_FORM_SIZES = [4, 2, 1, 1, 4, 2, 1, 2];
/** The sizes of those with a constant offset, by their top four bits. */
const OFFSET_FORM_SIZES: Record<number, number> = { 6: 4, 7: 1, 8: 2 };
const [REGISTER_FORM, MULTIPLE_FORM] = [5, 12];

/** Decodes a 16-bit load or store through r0 to r7. Gives undefined for any other instruction. */
export function decodeThumbAccess(
  instruction: number,
  registers: number[],
): MemoryAccess | undefined {
  const field = (first: number, width: number): number =>
    (instruction >> first) & ((1 << width) - 1);
  const register = (first: number): number => registers[field(first, 3)] ?? 0;
  const [form, isWrite] = [field(12, 4), field(11, 1) === 0];
  if (form === REGISTER_FORM) {
    const size = REGISTER_FORM_SIZES[field(9, 3)] ?? 4;
    return { isWrite: field(9, 3) < 3, size, address: (register(3) + register(6)) >>> 0 };
  }
  if (form === MULTIPLE_FORM) return { isWrite, size: 4, address: register(8) };
  const size = OFFSET_FORM_SIZES[form];
  return size ? { isWrite, size, address: (register(3) + size * field(6, 5)) >>> 0 } : undefined;
}
