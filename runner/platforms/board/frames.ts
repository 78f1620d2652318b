// Finds where a program makes its frames, for the frame watch.
import { contentOf, type ElfHeader, type ElfSection, type ElfSymbol } from '../../binary/elf.ts';
import { readFrameSizes } from '../../binary/frame-sizes.ts';
import type { Tuple } from '../../model/tuple.ts';
import { boardOf } from './emulator-command.ts';
import { processorOf } from './processors/processor.ts';

export interface FixedFrame {
  /** The address of the function's first instruction. */
  entry: number;
  size: number;
}

export interface Frames {
  fixed: FixedFrame[];
  /** The addresses of the instructions that may make room for an `alloca` or an array of variable length. */
  allocations: number[];
}

interface LinkedProgram {
  bytes: Buffer;
  header: ElfHeader;
  sections: ElfSection[];
  symbols: ElfSymbol[];
}

const STT_FUNC = 2;

/** Under kit-rt's script for the 32-bit boards, megabytes below the stack are watched. */
export const mayStepOverGuard = (tuple: Tuple): boolean =>
  boardOf(tuple).linkerScript !== undefined || processorOf(tuple).registersEnd > 0;

export function readFrames(program: LinkedProgram, tuple: Tuple): Frames {
  const frames: Frames = { fixed: [], allocations: [] };
  if (!mayStepOverGuard(tuple)) return frames;
  const { bytes, header, sections, symbols } = program;
  const { pointerSize, setsFramePointer, mayAllocate } = processorOf(tuple);
  const sizes = readFrameSizes(bytes, header, sections, pointerSize);
  for (const symbol of symbols) {
    const section = sections[symbol.section];
    if (symbol.type !== STT_FUNC || !section?.isExecutable) continue;
    const entry = Number(symbol.value & ~1n);
    // On AVR the table keeps only the lower 16 bits of an address.
    const frame = sizes.get(entry % 256 ** pointerSize);
    if (frame) frames.fixed.push({ entry, size: frame.size });
    if (frame?.isWhole) continue;
    const start = entry - Number(section.address);
    const code = contentOf(bytes, header, section).subarray(start, start + Number(symbol.size));
    // A match that is no instruction does no harm, since the machine never gets there.
    const halfAt = (offset: number): number => (code[offset] ?? 0) + 256 * (code[offset + 1] ?? 0);
    const offsets = Array.from({ length: code.length >> 1 }, (_, index) => 2 * index);
    // Assembly that switches to another stack has no frame pointer, and is no overflow.
    const hasFramePointer = setsFramePointer
      ? offsets.some((offset) => setsFramePointer(halfAt(offset)))
      : frame?.hasFramePointer;
    for (const offset of hasFramePointer ? offsets : [])
      if (mayAllocate(halfAt(offset), halfAt(offset + 2))) frames.allocations.push(entry + offset);
  }
  return frames;
}
