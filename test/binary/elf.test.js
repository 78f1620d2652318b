import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { definedSymbols, elfLength } from '../../runner/binary/elf.ts';
import { Executable } from '../../runner/binary/executable.ts';
import { build } from '../helpers/programs.js';
import { assertCleanErrors, damaged } from './damage.js';

const SOURCE = `
extern int elsewhere(void);
static int hidden(void) { return elsewhere(); }
int data = 1;
__attribute__((weak)) int soft(void) { return hidden(); }
int café(void) { return 2; }
`;

async function objectFor(triple) {
  const args = [`--target=${triple}`, '-fno-pic', '-xc', '-c', '-', '-o', '-'];
  return (
    await execa('clang-19', args, { input: SOURCE, encoding: 'buffer', stripFinalNewline: false })
  ).stdout;
}

for (const triple of ['x86_64-linux-gnu', 'i686-linux-gnu', 's390x-linux-gnu', 'mips-linux-gnu']) {
  test(`reads an object for ${triple}`, async (t) => {
    const object = await objectFor(triple);
    t.deepEqual(definedSymbols(object).toSorted(), ['café', 'data', 'soft']);
    t.is(elfLength(Buffer.concat([object, object])), object.length);
    t.is(elfLength(object.subarray(0, 64)), object.length);
    for (const length of [0, 3, 5, 51]) t.is(elfLength(object.subarray(0, length)), undefined);
    assertCleanErrors(t, damaged(object), definedSymbols);
    assertCleanErrors(t, damaged(object, { within: 64 }), elfLength);
  });
}

test('refuses what is not ELF, however short', (t) => {
  for (const read of [elfLength, definedSymbols]) {
    t.throws(() => read(Buffer.from('#!')), { name: 'FormatError', message: 'not an ELF file' });
  }
});

test('finds the function at an address, and survives a damaged program', async (t) => {
  const bytes = readFileSync((await build(t, 'thumb', 'leaf.c')).program);
  const executable = new Executable(bytes);
  const poke = executable.functions.find(({ name }) => name === 'poke');
  t.true(poke.isThumb);
  t.is(poke.start % 2n, 0n);
  t.is(executable.functionAt(poke.end - 1n), poke);
  t.not(executable.functionAt(poke.end), poke);
  t.is(executable.functionAt(0n), undefined);
  assertCleanErrors(t, damaged(bytes), (copy) => {
    const altered = new Executable(copy);
    altered.section('.debug_frame');
    altered.codeFrom(poke.start);
  });
});
