// Reads how much stack each function of a linked program takes.
import { readDescriptions } from './cfi/entries.ts';
import { frameShapeOf } from './cfi/rows.ts';
import { Cursor } from './cursor.ts';
import { contentOf, sectionName, type ElfHeader, type ElfSection } from './elf.ts';

export interface FrameSize {
  size: number;
  /** The compiler vouches that the function never takes more, as with `alloca`. */
  isWhole: boolean;
  hasFramePointer: boolean;
}

/**
 * Gives them by the address of the function. clang's call-frame information stops counting once there
 * is a frame pointer, so its sizes come from `-fstack-size-section`.
 */
export function readFrameSizes(
  bytes: Uint8Array,
  header: ElfHeader,
  sections: ElfSection[],
  pointerSize: number,
): Map<number, FrameSize> {
  const sizes = new Map<number, FrameSize>();
  const note = (
    address: bigint,
    { size, ...facts }: Partial<FrameSize> & { size: number },
  ): void => {
    const entry = Number(address & ~1n);
    const known = sizes.get(entry) ?? { size, isWhole: false, hasFramePointer: false };
    sizes.set(entry, { ...known, ...facts, size: Math.max(size, known.size) });
  };
  for (const section of sections) {
    const name = sectionName(bytes, header, sections, section);
    if (name === '.stack_sizes') {
      const cursor = new Cursor(contentOf(bytes, header, section), header);
      while (!cursor.isAtEnd)
        note(cursor.unsigned(pointerSize), { size: cursor.uleb(), isWhole: true });
    } else if (name === '.debug_frame' && !section.isCompressed) {
      const linked = { address: section.address, bytes: contentOf(bytes, header, section) };
      for (const one of readDescriptions(linked, name, header))
        note(one.start, frameShapeOf(one, header));
    }
  }
  return sizes;
}
