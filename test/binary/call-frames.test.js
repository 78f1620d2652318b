import test from 'ava';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { readDescriptions } from '../../runner/binary/cfi/entries.ts';
import { computeExpression } from '../../runner/binary/cfi/expression.ts';
import { rowAt } from '../../runner/binary/cfi/rows.ts';
import { Executable } from '../../runner/binary/executable.ts';
import { rowOfIndexEntry } from '../../runner/binary/exidx.ts';
import { build } from '../helpers/programs.js';
import { assertCleanErrors, damaged } from './damage.js';

const LITTLE = { wordSize: 8, isLittleEndian: true };

for (const [name, flags] of [
  ['.debug_frame', []],
  ['.eh_frame', ['-funwind-tables']],
]) {
  test(`reads ${name}, whole or damaged`, async (t) => {
    const executable = new Executable(
      readFileSync((await build(t, 'x64', 'leaf.c', flags)).program),
    );
    const section = executable.section(name);
    const relay = executable.functions.find((symbol) => symbol.name === 'relay');
    const description = readDescriptions(section, name, LITTLE).find(
      ({ start }) => start === relay.start,
    );
    t.is(description.end, relay.end);
    // The addresses are the entry, after `push rbp`, after `mov rbp, rsp`, and at `ret`.
    const addresses = [relay.start, relay.start + 1n, relay.start + 4n, relay.end - 1n];
    t.deepEqual(
      addresses.map((address) => Object.values(rowAt(description, address, LITTLE).frameAddress)),
      [
        [7, 8n],
        [7, 16n],
        [6, 16n],
        [7, 8n],
      ],
    );
    assertCleanErrors(t, damaged(section.bytes), (bytes) => {
      for (const each of readDescriptions({ ...section, bytes }, name, LITTLE))
        rowAt(each, each.end, LITTLE);
    });
  });
}

test('goes back to a remembered row', (t) => {
  const common = {
    codeAlignment: 4,
    dataAlignment: -8,
    returnRegister: 30,
    instructions: Uint8Array.of(0x0c, 31, 0),
  };
  // These set a 32-byte frame with x30 saved and, one instruction later, remember that row. They
  // then undo the frame for one instruction of epilogue, and restore the row.
  const instructions = Uint8Array.of(0x0e, 32, 0x9e, 1, 0x41, 0x0a, 0x0e, 0, 0xde, 0x41, 0x0b);
  const at = (address) => rowAt({ start: 0n, common, instructions }, address, LITTLE);
  t.deepEqual(
    [0n, 4n, 8n].map((address) => at(address).frameAddress.offset),
    [32n, 0n, 32n],
  );
  t.deepEqual(
    [at(4n).rules.get(30), at(8n).rules.get(30)],
    [undefined, { kind: 'saved', offset: -8n }],
  );
});

test('evaluates expressions, and refuses wrong ones', (t) => {
  const inputs = {
    register: (number) => (number === 6 ? 100n : undefined),
    word: (address) => address * 2n,
  };
  const run = (code) => computeExpression(Uint8Array.from(code), LITTLE, inputs, []);
  t.is(run([0x76, 0x78, 0x06, 0x33, 0x1c]), (100n - 8n) * 2n - 3n);
  t.is(run([0x77, 0]), undefined);
  assertCleanErrors(t, fc.uint8Array({ maxLength: 6 }), run);
});

test("reads Arm's unwind instructions, and refuses wrong ones", (t) => {
  const encoding = { wordSize: 4, isLittleEndian: true };
  const read = (word, bytes) =>
    rowOfIndexEntry({ word, wordAddress: 0n }, bytes && { bytes, address: 0n }, encoding);
  // This word encodes `sp += 8; pop {r4, r5, lr}`.
  const { frameAddress, rules } = read(0x8001a9b0);
  t.deepEqual(frameAddress, { register: 13, offset: 20n });
  t.deepEqual(
    [...rules].map(([register, { offset }]) => [register, offset]),
    [
      [4, -12n],
      [5, -8n],
      [14, -4n],
    ],
  );
  t.is(read(1), undefined);
  const words = fc.oneof(fc.constant(0), fc.noBias(fc.nat(2 ** 32 - 1)));
  assertCleanErrors(t, fc.tuple(words, fc.uint8Array()), (input) => read(...input));
});
