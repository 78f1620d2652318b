// Tells which programs need glibc, as supervisor/trace/libc-kind.c does for the tracer.
import { Cursor } from './cursor.ts';
import { readHeader, type ElfHeader } from './elf.ts';
import { PT_NOTE, segmentsOfFile } from './segments.ts';

/** 32-bit Arm has a glibc for each way of passing floating-point values. */
export const LIBC_KINDS = ['glibc', 'glibc-soft', 'glibc-hard'] as const;
export type LibcKind = (typeof LIBC_KINDS)[number];

const [EM_ARM, ARM_FLAGS_AT, EF_ARM_ABI_FLOAT_HARD] = [40, 36, 0x400];
const NT_GNU_ABI_TAG = 1;

const padded = (size: number): number => Math.ceil(size / 4) * 4;

/** glibc's start-up file puts this note in every program, even a static and stripped one. */
function hasAbiTag(notes: Uint8Array, header: ElfHeader): boolean {
  const cursor = new Cursor(notes, header);
  while (!cursor.isAtEnd) {
    const [nameSize, size, type] = [cursor.u32(), cursor.u32(), cursor.u32()];
    const name = String.fromCharCode(...cursor.take(padded(nameSize)));
    if (type === NT_GNU_ABI_TAG && name === 'GNU\0') return true;
    cursor.skip(padded(size));
  }
  return false;
}

export function libcKindOf(bytes: Uint8Array): LibcKind | undefined {
  const header = readHeader(bytes);
  const needsGlibc = segmentsOfFile(bytes, header).some(
    ({ type, offset, size }) =>
      type === PT_NOTE && hasAbiTag(bytes.subarray(offset, offset + size), header),
  );
  if (!needsGlibc) return undefined;
  if (header.machine !== EM_ARM) return 'glibc';
  const flags = new Cursor(bytes, header, ARM_FLAGS_AT).u32();
  return flags & EF_ARM_ABI_FLOAT_HARD ? 'glibc-hard' : 'glibc-soft';
}
