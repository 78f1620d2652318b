import { readRegisters } from '../../binary/registers.ts';
import { memo } from '../../model/collections.ts';
import type { Sample } from '../../model/profile.ts';
import { blockOf, blocksOf, type ReadBlock } from '../../unwind/memory.ts';
import type { ProgramImage } from '../../unwind/program-image.ts';
import { COMPLETED, walk, type RawFrame } from '../../unwind/walk.ts';
import type { StackRecord } from './records.ts';

const MAX_FRAMES = 256;

/**
 * Collects a profile's samples, and unwinds each as it arrives. Doing that on the main thread is
 * faster than handing the sample to a worker.
 */
export class Recording {
  /** The distinct stacks seen so far. `isCut` marks a stack whose outermost frames are missing. */
  readonly stacks: { frames: RawFrame[]; isCut: boolean }[] = [];
  readonly samples: Sample[] = [];
  readonly #program: ProgramImage;
  readonly #indexes = new Map<string, number>();
  readonly #threadIds = new Map<number, number>();
  #vdso: { base: bigint; readBlock: ReadBlock } | undefined;

  constructor(program: ProgramImage) {
    this.#program = program;
  }

  /** Numbers threads from 1, in the order in which they are first seen. */
  idOf(tid: number): number {
    return memo(this.#threadIds, tid, () => this.#threadIds.size + 1);
  }

  /** Takes the sampler's first record, which holds the vDSO if the emulator has one. */
  begin({ context: base, bytes }: StackRecord): void {
    if (bytes.length > 0) this.#vdso = { base, readBlock: blocksOf(bytes, base) };
  }

  add({ tid, context, bytes }: StackRecord, timeMs: number): void {
    const { machine, executable } = this.#program;
    const start = blockOf(context);
    const registers = readRegisters(
      bytes.subarray(Number(context - start)),
      machine.context,
      executable.header,
    );
    const readStack = blocksOf(bytes, start);
    const readBlock: ReadBlock = (address) => readStack(address) ?? this.#vdso?.readBlock(address);
    const { frames, omitted, stop } = walk(
      this.#program,
      { registers, entry: undefined, vdsoBase: this.#vdso?.base, readBlock },
      { maxFrames: MAX_FRAMES },
    );
    const isCut = omitted > 0 || stop !== COMPLETED;
    const key = `${frames.map(({ pc }) => pc).join()} ${isCut}`;
    const stack = memo(this.#indexes, key, () => this.stacks.push({ frames, isCut }) - 1);
    this.samples.push({ timeMs: Math.round(timeMs * 10) / 10, thread: this.idOf(tid), stack });
  }
}
