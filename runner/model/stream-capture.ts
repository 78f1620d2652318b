import { failureLinesIn } from './text/failure-lines.ts';

/** How many bytes are kept, by default, from each end of an output stream. */
export const KEPT_BYTES = 32 * 1024;

const MOST_FAILURE_LINES = 20;
/** The search for such lines ends here, so that a flood of output is not slowed down. */
const MOST_SEARCHED = 64 * 2 ** 20;

/** Keeps the start and the end of a stream, in a bounded amount of memory. */
export class StreamCapture {
  readonly #headLimit: number;
  readonly #tailLimit: number;
  #head: Buffer[] = [];
  #tail: Buffer = Buffer.alloc(0);
  #size = 0;
  /** The lines that tell of a failure, out of the bytes that were dropped. */
  readonly #droppedFailures: string[] = [];
  /** The line that goes on in the tail, once something has been dropped. */
  #unendedLine: string | undefined;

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
    const joined = Buffer.concat([this.#tail, rest]);
    const dropped = Math.max(0, joined.length - this.#tailLimit);
    this.#tail = joined.subarray(dropped);
    const wanted = MOST_FAILURE_LINES - this.#droppedFailures.length;
    if (dropped === 0 || wanted === 0 || this.#size > MOST_SEARCHED) return;
    this.#unendedLine ??= Buffer.concat(this.#head).toString().split('\n').at(-1) ?? '';
    const text = this.#unendedLine + joined.toString('utf8', 0, dropped);
    const end = text.lastIndexOf('\n') + 1;
    this.#droppedFailures.push(...failureLinesIn(text.slice(0, end), wanted));
    this.#unendedLine = text.slice(end, end + 2000);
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

  /**
   * Returns at most `edge` bytes from each end, with a note between them of how much was cut. With
   * `keepsFailures`, some of the cut lines that tell of a failure follow the note.
   */
  text(edge = Infinity, keepsFailures = false): string {
    const kept = this.bytes();
    if (this.isWhole && kept.length <= 2 * edge) return kept.toString();
    const head = kept.subarray(0, Math.min(edge, this.isWhole ? edge : this.#headLimit));
    const tail = kept.subarray(kept.length - Math.min(edge, this.isWhole ? edge : this.#tailLimit));
    const cut = this.#size - head.length - tail.length;
    const failures = keepsFailures
      ? this.#failuresBetween(head.length, kept.length - tail.length)
      : [];
    const note =
      failures.length > 0
        ? `[... ${cut} bytes cut, but for these lines ...]\n${failures.join('\n')}\n[...]`
        : `[... ${cut} bytes cut ...]`;
    return `${head.toString()}\n${note}\n${tail.toString()}`;
  }

  /** Searches whole lines, since `start` and `end` may each fall inside one. */
  #failuresBetween(start: number, end: number): string[] {
    const kept = this.bytes();
    const from = kept.lastIndexOf('\n', start - 1) + 1;
    const to = kept.indexOf('\n', end) + 1 || kept.length;
    if (this.isWhole) return failureLinesIn(kept.toString('utf8', from, to), MOST_FAILURE_LINES);
    const middle = [
      kept.toString('utf8', from, kept.lastIndexOf('\n', this.#headLimit - 1) + 1),
      ...this.#droppedFailures,
      (this.#unendedLine ?? '') + kept.toString('utf8', this.#headLimit, to),
    ];
    return failureLinesIn(middle.join('\n'), MOST_FAILURE_LINES);
  }
}
