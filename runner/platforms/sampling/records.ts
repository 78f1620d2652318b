import { Cursor, FormatError, type Encoding } from '../../binary/cursor.ts';

/** One sample, as written by `toolchains/machines/sampler.c`. */
export interface StackRecord {
  /**
   * The sampled thread's id. It is 0 in the first record, which says that sampling can start.
   * That record holds the vDSO in place of a stack.
   */
  tid: number;
  context: bigint;
  /** A copy of the stack, from the block that holds the signal context at `context`. */
  bytes: Uint8Array;
}

const MAX_LENGTH = 1 << 20;

/** Splits the sampler's byte stream into records, which may span chunks. */
export class RecordReader {
  readonly #encoding: Encoding;
  #rest: Buffer = Buffer.alloc(0);

  constructor(encoding: Encoding) {
    this.#encoding = encoding;
  }

  push(chunk: Buffer): StackRecord[] {
    const records: StackRecord[] = [];
    this.#rest = Buffer.concat([this.#rest, chunk]);
    while (this.#rest.length >= 3 * this.#encoding.wordSize) {
      const cursor = new Cursor(this.#rest, this.#encoding);
      const [tid, context, length] = [cursor.size(), cursor.word(), cursor.size()];
      if (length > MAX_LENGTH) throw new FormatError('a sample makes no sense');
      if (cursor.offset + length > this.#rest.length) break;
      records.push({ tid, context, bytes: cursor.take(length) });
      this.#rest = this.#rest.subarray(cursor.offset);
    }
    return records;
  }
}
