// The two directions of the pipe to launcher.pl.

export interface LauncherMessage {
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

/** Cuts a stream into answers, wherever its chunks happen to end. */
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
