import { FormatError } from '../../binary/cursor.ts';

/** What a gdb stub sends. Text is Latin-1, so one character is one byte. */
export type StubMessage = { kind: 'ack' } | { kind: 'nak' } | { kind: 'packet'; text: string };

const MAX_PACKET = 1 << 16;

export function checksum(text: string): string {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum += text.charCodeAt(index);
  return (sum & 0xff).toString(16).padStart(2, '0');
}

export const encodePacket = (text: string): string => `$${text}#${checksum(text)}`;

/** Splits the stub's byte stream into messages, which may span chunks. */
export class PacketReader {
  #rest = '';

  push(chunk: string): StubMessage[] {
    const messages: StubMessage[] = [];
    let rest = this.#rest + chunk;
    while (rest !== '') {
      if (rest[0] === '+' || rest[0] === '-') {
        messages.push({ kind: rest[0] === '+' ? 'ack' : 'nak' });
        rest = rest.slice(1);
        continue;
      }
      if (rest[0] !== '$') throw new FormatError('the gdb stub sent bytes outside a packet');
      const end = rest.indexOf('#');
      if (end < 0 && rest.length > MAX_PACKET)
        throw new FormatError('a packet of the gdb stub has no end');
      if (end < 0 || rest.length < end + 3) break;
      const text = rest.slice(1, end);
      if (rest.slice(end + 1, end + 3) !== checksum(text)) {
        throw new FormatError('a packet of the gdb stub has a wrong checksum');
      }
      messages.push({ kind: 'packet', text });
      rest = rest.slice(end + 3);
    }
    this.#rest = rest;
    return messages;
  }
}

export type StubEnd = { kind: 'killed'; signal: number } | { kind: 'exited'; code: number };

/** A stop or the end of the program. Signals use gdb's numbers, the same on every architecture. */
export type StubEvent = StubEnd | { kind: 'stopped'; signal: number; tid: number | undefined };

/** Parses a packet that reports a stop or an exit. Returns undefined for any other packet. */
export function eventOf(text: string): StubEvent | undefined {
  const [, letter, digits = ''] = /^([STWX])([0-9a-f]{2})/.exec(text) ?? [];
  const number = parseInt(digits, 16);
  if (letter === undefined) return undefined;
  if (letter === 'W') return { kind: 'exited', code: number };
  if (letter === 'X') return { kind: 'killed', signal: number };
  const thread = /thread:(?:p[0-9a-f]+\.)?([0-9a-f]+)/.exec(text)?.[1];
  return { kind: 'stopped', signal: number, tid: thread ? parseInt(thread, 16) : undefined };
}

/**
 * Decodes hexadecimal into an array with its own buffer. A `Buffer` may share a larger pool, all of
 * which would be copied when it is passed to a worker.
 */
export function bytesOfHex(text: string): Uint8Array {
  const bytes = Buffer.from(text, 'hex');
  if (text === '' || bytes.length * 2 !== text.length) {
    throw new FormatError('the gdb stub did not answer in hexadecimal');
  }
  return new Uint8Array(bytes);
}

export const bytesOfEscaped = (text: string): Uint8Array =>
  Uint8Array.from(text.match(/\}?./gs) ?? [], (piece) =>
    piece.length === 2 ? piece.charCodeAt(1) ^ 0x20 : piece.charCodeAt(0),
  );
