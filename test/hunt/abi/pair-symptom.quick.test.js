import test from 'ava';
import { faultTextOf } from '../../../runner/hunt/abi/findings/describe.ts';
import { symptomOfPair } from '../../../runner/hunt/abi/findings/pair-symptom.ts';
import { scalar } from '../../../runner/hunt/abi/signatures/types.ts';

const crossing = { labels: ['gcc', 'tcc'], variant: { tuple: { traits: [] } } };
const parameters = ['int', 'unsigned', 'double', '_Float16', ...Array(38).fill('int')].map(scalar);
const signature = { parameters, variadic: [] };
const inBatch = { field: 0, sent: Buffer.alloc(8, 255), arrived: Buffer.alloc(8) };
const fault = { kind: 'call', caller: 0, callee: 1, symptom: inBatch };

const textAfter = (ran) =>
  faultTextOf(crossing, { signature, fault }, symptomOfPair(signature, ran)).replace(/^.*?, /, '');

test('a message has the field and the values of the check that failed in the pair', (t) => {
  for (const [number, claim, actual, expected, text] of [
    [1, 'a1 == -20', '7', '-20 (-0x14)', '1 was sent as -20 and arrived as 7'],
    [2, 'a2 == 0xff', '0', '255 (0xff)', '2 was sent as 0xff and arrived as 0'],
    [3, 'a3 == 2.5', '-nan', '2.5 (0x1.4p1)', '3 was sent as 2.5 and arrived as -nan'],
    [
      4,
      '&a4 has the bytes of &(x)',
      '[00] 01',
      '[02] 01',
      '4 was sent as the bytes 02 01 and arrived as the bytes 00 01',
    ],
    [1, 'a42 == -1', '0', '-1', '42 was sent as -1 and arrived as 0'],
  ]) {
    const stderr = `a.c:8: check ${number} failed: ${claim}\n  actual:   ${actual}\n  expected: ${expected}\n`;
    t.is(textAfter({ status: 'fail', stderr }), `argument ${text}`);
  }
});

test('a pair that crashes is said to, and one that passes leaves the values of the batch', (t) => {
  t.is(textAfter({ status: 'crash', message: 'SIGBUS' }), 'the call fails: SIGBUS');
  t.is(textAfter({ status: 'pass' }), 'argument 1 was sent as -1 and arrived as 0');
});
