import type { Machine } from '../../../model/machine.ts';
import { StubError, type Connection } from './connection.ts';
import { bytesOfEscaped, bytesOfHex } from '../../gdb/packets.ts';

const isRefusal = (reply: string): boolean => /^(E[0-9a-f]{2})?$/i.test(reply);

/** Reads a thread's registers. Gives undefined if it has ended or is qemu's own. */
export async function readThreadRegisters(
  stub: Connection,
  tid: number,
): Promise<Uint8Array | undefined> {
  let previous: string | undefined;
  for (let attempt = 0; attempt < 100; attempt++) {
    const stops = stub.stops;
    if ((await stub.request(`Hg${tid.toString(16)}`)) !== 'OK') return undefined;
    const reply = await stub.request('g');
    // Since version 8.1, a thread that stops now selects itself without a report. A stopped thread's
    // registers do not change, so two equal readings rule that out.
    const isConfirmed = reply === previous || !stub.held.has(tid);
    if (stops === stub.stops && isConfirmed) return bytesOfHex(reply);
    previous = reply;
  }
  throw new StubError('threads keep stopping');
}

/** qemu 7.2 can only set all of a SPARC thread's registers, in a request too long for several stopped threads. */
export const needsLongRequests = async (
  stub: Connection,
  { registerWindows }: Machine,
): Promise<boolean> => registerWindows !== undefined && isRefusal(await stub.request('p0'));

/**
 * Reads the registers of a SPARC thread's other windows, by making each the current one in turn. qemu
 * does not write them to the stack when it stops, as a kernel would.
 */
export async function readOuterWindows(
  stub: Connection,
  registers: Uint8Array,
  { count, numberAt, numberIn }: NonNullable<Machine['registerWindows']>,
): Promise<Uint8Array[]> {
  const windows: Uint8Array[] = [];
  for (let step = 1, current = registers; step <= count; step++) {
    const changed = Buffer.from(current);
    changed[numberAt] = ((registers[numberAt] ?? 0) + count - step) % count;
    const holder = changed.toString('hex', numberAt - 7, numberAt + 1);
    if (isRefusal(await stub.request(`P${numberIn.toString(16)}=${holder}`)))
      await stub.request(`G${changed.toString('hex')}`);
    windows.push((current = bytesOfHex(await stub.request('g'))));
  }
  // The last step has led back to the thread's own window.
  return windows.slice(0, -1);
}

export async function readMemory(
  stub: Connection,
  address: bigint,
  length: number,
): Promise<Uint8Array | undefined> {
  const reply = await stub.request(`m${address.toString(16)},${length.toString(16)}`);
  if (isRefusal(reply)) return undefined;
  const bytes = bytesOfHex(reply);
  if (bytes.length !== length) throw new StubError('the gdb stub read too little memory');
  return bytes;
}

/** Reads the guest's ELF auxiliary vector. The result is empty if the stub does not provide it. */
export async function readAuxiliaryVector(stub: Connection): Promise<Uint8Array> {
  const reply = await stub.request('qXfer:auxv:read::0,400');
  return bytesOfEscaped(reply.startsWith('l') ? reply.slice(1) : '');
}

/** Reads a file as the guest would find it. The result is empty if the stub does not provide files. */
async function readGuestFile(stub: Connection, file: string): Promise<string> {
  const opened = await stub.request(`vFile:open:${Buffer.from(file).toString('hex')},0,0`);
  const descriptor = /^F([\da-f]+)$/.exec(opened)?.[1];
  let text = '';
  while (descriptor !== undefined) {
    const reply = await stub.request(`vFile:pread:${descriptor},400,${text.length.toString(16)}`);
    const piece = /^F[\da-f]+;(.+)/s.exec(reply)?.[1];
    if (piece === undefined) break;
    text += Buffer.from(bytesOfEscaped(piece)).toString('latin1');
  }
  return text;
}

/** Gives a test for the addresses that the guest has mapped but may not touch, such as a stack's guard. */
export async function readInaccessible(stub: Connection): Promise<(address: bigint) => boolean> {
  const maps = await readGuestFile(stub, '/proc/self/maps');
  const ranges = Array.from(maps.matchAll(/^([\da-f]+)-([\da-f]+) ---/gm), ([, start, end]) => ({
    start: BigInt(`0x${start}`),
    end: BigInt(`0x${end}`),
  }));
  return (address) => ranges.some(({ start, end }) => start <= address && address < end);
}
