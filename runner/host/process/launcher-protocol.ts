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

/** Splits bytes into the pieces that each follow their length. An unfinished last one is dropped. */
export function splitByLength(bytes: Buffer): Buffer[] {
  const pieces: Buffer[] = [];
  for (let at = 0; at + 4 <= bytes.length;) {
    const end = at + 4 + bytes.readUInt32BE(at);
    if (end <= bytes.length) pieces.push(bytes.subarray(at + 4, end));
    at = end;
  }
  return pieces;
}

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
