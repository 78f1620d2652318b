import { Cursor, type Encoding } from '../binary/cursor.ts';

/** The most bytes that qemu's gdb stub reads at once. Every page size is a multiple of this. */
export const BLOCK_SIZE = 0x800;

/** Gives the block at an aligned address, or undefined where the guest has no readable memory. */
export type ReadBlock = (address: bigint) => Uint8Array | undefined;

const BLOCK_MASK = BigInt(BLOCK_SIZE - 1);

export const blockOf = (address: bigint): bigint => address & ~BLOCK_MASK;

/** Reads blocks from a copy of the memory that begins at `start`. */
export const blocksOf =
  (bytes: Uint8Array, start: bigint): ReadBlock =>
  (address) => {
    const offset = Number(address - start);
    return offset >= 0 && offset + BLOCK_SIZE <= bytes.length
      ? bytes.subarray(offset, offset + BLOCK_SIZE)
      : undefined;
  };

/** Reads a guest's memory. It caches only one block, since a walk moves steadily up the stack. */
export class Memory {
  readonly #readBlock: ReadBlock;
  readonly #encoding: Encoding;
  #heldAddress: bigint | undefined;
  #held: Cursor | undefined;

  constructor(readBlock: ReadBlock, encoding: Encoding) {
    this.#readBlock = readBlock;
    this.#encoding = encoding;
  }

  word(address: bigint): bigint | undefined {
    const cursor = this.#seek(address);
    if (!cursor) return undefined;
    if (cursor.offset + this.#encoding.wordSize <= BLOCK_SIZE) return cursor.word();
    const bytes = this.bytes(address, this.#encoding.wordSize);
    return bytes && new Cursor(bytes, this.#encoding).word();
  }

  bytes(address: bigint, length: number): Uint8Array | undefined {
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length;) {
      const cursor = this.#seek(address + BigInt(done));
      if (!cursor) return undefined;
      const piece = cursor.take(Math.min(length - done, BLOCK_SIZE - cursor.offset));
      bytes.set(piece, done);
      done += piece.length;
    }
    return bytes;
  }

  #seek(address: bigint): Cursor | undefined {
    const block = blockOf(address);
    if (block !== this.#heldAddress) {
      const isAddress = block === BigInt.asUintN(this.#encoding.wordSize * 8, block);
      const bytes = isAddress ? this.#readBlock(block) : undefined;
      this.#held = bytes && new Cursor(bytes, this.#encoding);
      this.#heldAddress = block;
    }
    if (this.#held) this.#held.offset = Number(address & BLOCK_MASK);
    return this.#held;
  }
}
