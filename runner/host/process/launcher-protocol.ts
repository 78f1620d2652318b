// Encodes the requests that are piped to launcher.pl, and decodes its answers.

export interface LauncherMessage {
  /**
   * The kind of message: `p` carries the process id, `o` and `e` standard output and error, `f` the
   * reason for a failure to start, and `x` the wait status and the milliseconds taken.
   */
  letter: string;
  bytes: Buffer;
}

const HEADER = 5;

/** Puts its length before each word, and the length of them all in front. */
export function encodeRequest(words: readonly string[]): Buffer {
  const bytes = Buffer.allocUnsafe(
    words.reduce((sum, word) => sum + 4 + Buffer.byteLength(word), 4),
  );
  let at = bytes.writeUInt32BE(bytes.length - 4);
  for (const word of words) {
    const length = bytes.write(word, at + 4);
    at = bytes.writeUInt32BE(length, at) + length;
  }
  return bytes;
}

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
