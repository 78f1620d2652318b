// The bytes of all that kit-rt and the supervisor exchange. A message is a byte for its kind, a number
// and a size of four big-endian bytes each, and that many bytes. Where those are words, a NUL ends each.
import { COMMAND_FIELDS, REQUESTS, type Command, type RequestKind } from './protocol.ts';

const [NUMBER_AT, SIZE_AT, HEADER_BYTES] = [1, 5, 9];

export interface Message<Kind> {
  kind: Kind;
  number: number;
  bytes: Buffer;
}

export function encodeRequest(kind: RequestKind, id: number, body: string | Uint8Array): Buffer {
  const size = Buffer.byteLength(body);
  const message = Buffer.allocUnsafe(HEADER_BYTES + size);
  message.writeUInt8(REQUESTS.indexOf(kind));
  message.writeUInt32BE(id, NUMBER_AT);
  message.writeUInt32BE(size, SIZE_AT);
  if (typeof body === 'string') message.write(body, HEADER_BYTES);
  else message.set(body, HEADER_BYTES);
  return message;
}

/** Throws if a word holds a NUL, which no argument, variable or path can. */
export function encodeWord(word: string): string {
  if (word.includes('\0')) throw new Error('one of its words holds a NUL');
  return `${word}\0`;
}

/** Gives the words of a `start` request. A later part's field wins, and other properties are left out. */
export function encodeCommand(first: Omit<Command, 'env'>, later: Command = {}): string {
  let body = '';
  const add = (name: string, value: Command[keyof Command]): void => {
    if (typeof value === 'object') for (const item of value) body += encodeWord(`${name}=${item}`);
    else if (value)
      body += encodeWord(`${name}=${typeof value === 'number' ? Math.ceil(value) : value}`);
  };
  for (const name in first)
    if (name in COMMAND_FIELDS && !(name in later))
      add(name, (first as Command)[name as keyof Command]);
  for (const name in later) add(name, later[name as keyof Command]);
  return body;
}

export const wordsIn = (bytes: Buffer): string[] => bytes.toString().split('\0').slice(0, -1);

/** Calls `visit` for each whole message, and returns the bytes of an unfinished last one. */
export function forEachMessage<Kind>(
  messages: Buffer,
  kinds: readonly Kind[],
  visit: (message: Message<Kind>) => void,
): Buffer {
  let at = 0;
  while (at + HEADER_BYTES <= messages.length) {
    const end = at + HEADER_BYTES + messages.readUInt32BE(at + SIZE_AT);
    if (end > messages.length) break;
    visit({
      kind: kinds[messages.readUInt8(at)] as Kind,
      number: messages.readUInt32BE(at + NUMBER_AT),
      bytes: messages.subarray(at + HEADER_BYTES, end),
    });
    at = end;
  }
  return messages.subarray(at);
}

/** Makes a function that takes a stream's chunks, wherever those happen to end. */
export function messageReader<Kind>(
  kinds: readonly Kind[],
  visit: (message: Message<Kind>) => void,
): (chunk: Buffer) => void {
  let rest: Buffer = Buffer.alloc(0);
  return (chunk) => {
    rest = forEachMessage(rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk, kinds, visit);
  };
}
