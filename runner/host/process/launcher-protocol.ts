// Encodes the requests that are piped to launcher.pl, and decodes its answers.

export interface LauncherMessage {
  /**
   * The kind of message: `p` carries the process id, `o` and `e` standard output and error, `f` the
   * reason for a failure to start, and `x` the wait status.
   */
  letter: string;
  bytes: Buffer;
}

const HEADER = 5;

function withLength(bytes: Buffer): Buffer {
  const size = Buffer.alloc(4);
  size.writeUInt32BE(bytes.length);
  return Buffer.concat([size, bytes]);
}

export const encodeRequest = (words: readonly string[]): Buffer =>
  withLength(Buffer.concat(words.map((word) => withLength(Buffer.from(word)))));

/** Splits the launcher's output into messages, wherever the chunks happen to end. */
export class LauncherMessageReader {
  #rest: Buffer = Buffer.alloc(0);

  push(chunk: Buffer): LauncherMessage[] {
    const answers: LauncherMessage[] = [];
    let rest = this.#rest.length > 0 ? Buffer.concat([this.#rest, chunk]) : chunk;
    while (rest.length >= HEADER && rest.length >= HEADER + rest.readUInt32BE(1)) {
      const end = HEADER + rest.readUInt32BE(1);
      answers.push({ letter: rest.toString('latin1', 0, 1), bytes: rest.subarray(HEADER, end) });
      rest = rest.subarray(end);
    }
    this.#rest = rest;
    return answers;
  }
}
