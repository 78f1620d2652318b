import test from 'ava';
import fc from 'fast-check';
import {
  bytesOfEscaped,
  bytesOfHex,
  eventOf,
  encodePacket,
  PacketReader,
} from '../../../runner/platforms/gdb/packets.ts';
import { assertCleanErrors, damaged } from '../../binary/damage.js';

const TEXTS = ['OK', '', 'T0bthread:1f4;', '00ff10', 'W2a'];
const STREAM = TEXTS.map((text) => `+${encodePacket(text)}`).join('');

test('frames a packet', (t) => t.is(encodePacket('g'), '$g#67'));

test('finds the same messages wherever the stream is split', (t) => {
  const expected = TEXTS.flatMap((text) => [{ kind: 'ack' }, { kind: 'packet', text }]);
  const property = fc.property(fc.array(fc.nat(STREAM.length)), (cuts) => {
    const ends = [...cuts.toSorted((a, b) => a - b), STREAM.length];
    const reader = new PacketReader();
    t.deepEqual(
      ends.flatMap((end, index) => reader.push(STREAM.slice(ends[index - 1] ?? 0, end))),
      expected,
    );
  });
  fc.assert(property, { seed: 42 });
});

test('gives a clean error for a cut or altered stream', (t) => {
  assertCleanErrors(t, damaged(Buffer.from(STREAM)), (bytes) => {
    for (const { text } of new PacketReader().push(Buffer.from(bytes).toString('latin1')))
      eventOf(text ?? '');
  });
  assertCleanErrors(t, damaged(Buffer.from('00ff10')), (bytes) =>
    bytesOfHex(Buffer.from(bytes).toString('latin1')),
  );
  t.throws(() => new PacketReader().push('$OK#00'), { message: /wrong checksum/ });
  t.throws(() => new PacketReader().push('$'.padEnd(1 << 20, 'a')), { message: /has no end/ });
});

test('tells events from answers', (t) => {
  t.deepEqual(['T0bthread:1f4;', 'S02', 'W2a', 'X06', 'OK', 'E14'].map(eventOf), [
    { kind: 'stopped', signal: 11, tid: 500 },
    { kind: 'stopped', signal: 2, tid: undefined },
    { kind: 'exited', code: 42 },
    { kind: 'killed', signal: 6 },
    undefined,
    undefined,
  ]);
});

test('undoes the escapes of binary data', (t) => {
  t.deepEqual([...bytesOfEscaped('\0\n}\x03}]\xff')], [0, 10, 0x23, 0x7d, 0xff]);
});
