import test from 'ava';
import fc from 'fast-check';
import {
  encodeRequest,
  encodeWord,
  messageReader,
  wordsIn,
} from '../../../runner/host/process/messages.ts';
import { REQUESTS } from '../../../runner/host/process/protocol.ts';
import { SEEDED } from '../../helpers/cases.js';

test('messages come out whole, however the stream is cut', (t) => {
  const message = fc.record({
    kind: fc.constantFrom(...REQUESTS),
    number: fc.nat(2 ** 32 - 1),
    bytes: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  });
  fc.assert(
    fc.property(fc.array(message), fc.integer({ min: 1, max: 20 }), (messages, size) => {
      const whole = Buffer.concat(
        messages.map((one) => encodeRequest(one.kind, one.number, one.bytes)),
      );
      const found = [];
      const read = messageReader(REQUESTS, (one) => found.push(one));
      for (let at = 0; at < whole.length; at += size) read(whole.subarray(at, at + size));
      t.deepEqual(
        found,
        messages.map((one) => ({ ...one })),
      );
    }),
    SEEDED,
  );
});

test('any words without a NUL come back as they were', (t) => {
  const word = fc.string({ unit: 'binary' }).filter((text) => !text.includes('\0'));
  fc.assert(
    fc.property(fc.array(word), (words) => {
      t.deepEqual(wordsIn(Buffer.from(words.map(encodeWord).join(''))), words);
    }),
    SEEDED,
  );
});
