/** Keeps the start and the end of a stream, in a bounded amount of memory. */
export class StreamCapture {
  readonly #headLimit: number;
  readonly #tailLimit: number;
  #head: Buffer[] = [];
  #tail: Buffer = Buffer.alloc(0);
  #size = 0;

  constructor(headLimit: number, tailLimit: number) {
    this.#headLimit = headLimit;
    this.#tailLimit = tailLimit;
  }

  static of(bytes: Buffer): StreamCapture {
    const capture = new StreamCapture(bytes.length, 0);
    capture.push(bytes);
    return capture;
  }

  push(chunk: Buffer): void {
    const room = Math.max(0, this.#headLimit - this.#size);
    this.#size += chunk.length;
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    const rest = chunk.subarray(room);
    if (rest.length === 0) return;
    const joined = rest.length >= this.#tailLimit ? rest : Buffer.concat([this.#tail, rest]);
    this.#tail = joined.subarray(Math.max(0, joined.length - this.#tailLimit));
  }

  /** The number of bytes seen, including those that were dropped. */
  get size(): number {
    return this.#size;
  }

  get isWhole(): boolean {
    return this.#size <= this.#headLimit + this.#tailLimit;
  }

  /** Returns the bytes that were kept, which are the entire stream if `isWhole` is true. */
  bytes(): Buffer {
    // The joined head is stored, since it can be many megabytes and should be copied only once.
    if (this.#head.length > 1) this.#head = [Buffer.concat(this.#head)];
    const [head = this.#tail] = this.#head;
    return this.#tail.length > 0 && head !== this.#tail ? Buffer.concat([head, this.#tail]) : head;
  }

  /** Returns at most `edge` bytes from each end, with a note between them of how much was cut. */
  text(edge = Infinity): string {
    const kept = this.bytes();
    if (this.isWhole && kept.length <= 2 * edge) return kept.toString();
    const head = kept.subarray(0, Math.min(edge, this.isWhole ? edge : this.#headLimit));
    const tail = kept.subarray(kept.length - Math.min(edge, this.isWhole ? edge : this.#tailLimit));
    const cut = this.#size - head.length - tail.length;
    return `${head.toString()}\n[... ${cut} bytes cut ...]\n${tail.toString()}`;
  }
}
