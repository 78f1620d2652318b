/** The bytes do not follow their format. This is the only error that the binary parsers throw. */
export class FormatError extends Error {
  override name = 'FormatError';
}

export interface Encoding {
  wordSize: 4 | 8;
  isLittleEndian: boolean;
}

const text = new TextDecoder();

/** Reads values one after another, and throws a `FormatError` rather than read past the end. */
export class Cursor {
  readonly bytes: Uint8Array;
  readonly encoding: Encoding;
  readonly #view: DataView;
  offset: number;

  constructor(bytes: Uint8Array, encoding: Encoding, offset = 0) {
    this.bytes = bytes;
    this.encoding = encoding;
    this.offset = offset;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get isAtEnd(): boolean {
    return this.offset >= this.bytes.length;
  }

  /** Moves past `length` bytes, and gives the offset where they start. */
  skip(length: number): number {
    const start = this.offset;
    if (!(length >= 0 && start >= 0 && start + length <= this.bytes.length)) {
      throw new FormatError(`the data ends before byte ${start + length}`);
    }
    this.offset += length;
    return start;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.offset);
  }

  u8(): number {
    return this.#view.getUint8(this.skip(1));
  }

  u16(): number {
    return this.#view.getUint16(this.skip(2), this.encoding.isLittleEndian);
  }

  u32(): number {
    return this.#view.getUint32(this.skip(4), this.encoding.isLittleEndian);
  }

  u64(): bigint {
    return this.#view.getBigUint64(this.skip(8), this.encoding.isLittleEndian);
  }

  unsigned(size: number): bigint {
    if (size === 8) return this.u64();
    if (size === 4) return BigInt(this.u32());
    if (size === 2) return BigInt(this.u16());
    if (size === 1) return BigInt(this.u8());
    throw new FormatError(`no integer has ${size} bytes`);
  }

  signed(size: number): bigint {
    return BigInt.asIntN(size * 8, this.unsigned(size));
  }

  word(): bigint {
    return this.unsigned(this.encoding.wordSize);
  }

  /** Reads a word that holds a file offset or a length, as a number. */
  size(): number {
    return Number(this.word());
  }

  uleb(): number {
    return Number(this.#leb().value);
  }

  sleb(): number {
    const { value, bits } = this.#leb();
    return Number(BigInt.asIntN(bits, value));
  }

  /** Reads a NUL-terminated string. */
  string(): string {
    const end = this.bytes.indexOf(0, this.offset);
    if (end < 0) throw new FormatError('a string has no end');
    return text.decode(this.take(end + 1 - this.offset).subarray(0, -1));
  }

  #leb(): { value: bigint; bits: number } {
    let value = 0n;
    for (let bits = 0; bits < 70; bits += 7) {
      const byte = this.u8();
      value |= BigInt(byte & 0x7f) << BigInt(bits);
      if (byte < 0x80) return { value, bits: bits + 7 };
    }
    throw new FormatError('a variable-length number has over 64 bits');
  }
}
