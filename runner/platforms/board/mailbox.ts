// The runner's side of toolchains/runtime/board/host.c.

/** The requests, from number 1. */
const REQUESTS = [
  'start',
  'flush',
  'exit',
  'die',
  'arguments',
  'layout',
  'open',
  'close',
  'read',
  'write',
  'seek',
  'remove',
  'rename',
  'time',
] as const;

export type HostRequest = (typeof REQUESTS)[number];

export interface Letter {
  /** It is undefined if the program has overwritten its mailbox. */
  request: HostRequest | undefined;
  words: [number, number, number];
  /** The output that was waiting. Descriptor 3 is the status record. */
  descriptor: number;
  output: Buffer;
}

const HEADER_SIZE = 28;

export function readMailbox(bytes: Buffer): Letter {
  const word = (index: number): number => bytes.readUInt32LE(4 * index);
  const isSound = word(1) <= bytes.length - HEADER_SIZE;
  return {
    request: isSound ? REQUESTS[word(3) - 1] : undefined,
    words: [word(4), word(5), word(6)],
    descriptor: word(2),
    output: bytes.subarray(HEADER_SIZE, HEADER_SIZE + (isSound ? word(1) : 0)),
  };
}

/** Every board is little-endian. */
export function packWords(values: number[], size = 4): Buffer {
  const bytes = Buffer.alloc(size * values.length);
  for (const [index, value] of values.entries())
    bytes.writeUIntLE((value >>> 0) % 2 ** (8 * size), size * index, size);
  return bytes;
}

/** The start of the mailbox once a request is served: its result, and that no output is waiting. */
export const answerWith = (result: number): Buffer => packWords([result, 0]);

/** Lays out lists of strings as `argv` is, each ending in a null pointer, for a copy at `address`. */
export function packStringLists(lists: string[][], address: number, pointerSize: number): Buffer {
  const entries = lists.flatMap((list) => [
    ...list.map((text) => Buffer.from(`${text}\0`)),
    undefined,
  ]);
  let next = address + pointerSize * entries.length;
  const pointers = entries.map((entry) => (entry ? (next += entry.length) - entry.length : 0));
  return Buffer.concat([
    packWords(pointers, pointerSize),
    ...entries.filter((one) => one !== undefined),
  ]);
}
