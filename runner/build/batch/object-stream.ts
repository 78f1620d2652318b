import { elfLength } from '../../binary/elf.ts';

export interface PrintedObject {
  bytes: Buffer;
  /** The text that was printed between the previous object and this one. */
  text: string;
}

const ELF_MAGIC = Buffer.from('\x7fELF', 'latin1');

/** Splits what `clang -cc1 -o - A B C 2>&1` prints: each input's warnings, then its object. */
export class ObjectStream {
  #pending: Buffer[] = [];
  #pendingSize = 0;
  #wantedSize = 0;
  #text = '';

  /** Returns the objects that this chunk completes. Throws if bytes only look like an ELF file. */
  push(chunk: Buffer): PrintedObject[] {
    this.#pending.push(chunk);
    this.#pendingSize += chunk.length;
    if (this.#pendingSize < this.#wantedSize) return [];
    const objects: PrintedObject[] = [];
    let rest = Buffer.concat(this.#pending);
    for (;;) {
      const start = rest.indexOf(ELF_MAGIC);
      this.#text = rest.toString('utf8', 0, start < 0 ? rest.length : start);
      const length = start < 0 ? undefined : elfLength(rest.subarray(start));
      this.#wantedSize = length === undefined ? 0 : start + length;
      if (length === undefined || rest.length < this.#wantedSize) break;
      objects.push({ bytes: rest.subarray(start, this.#wantedSize), text: this.#text });
      rest = rest.subarray(this.#wantedSize);
    }
    this.#pending = [rest];
    this.#pendingSize = rest.length;
    return objects;
  }

  /** The text that has been printed since the last complete object. */
  get text(): string {
    return this.#text;
  }
}
