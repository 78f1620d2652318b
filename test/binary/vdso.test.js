import test from 'ava';
import { readFileSync } from 'node:fs';
import { readHeader, readSections, readSymbols } from '../../runner/binary/elf.ts';
import { readVdsoDescriptions } from '../../runner/binary/vdso.ts';
import { build } from '../helpers/programs.js';
import { assertCleanErrors, damaged } from './damage.js';

test('finds every function by the index of a vDSO, and refuses a damaged one cleanly', async (t) => {
  // As in a vDSO, the addresses in this program are its offsets in the file.
  const layout = '-Wl,--eh-frame-hdr,--image-base=0,--no-rosegment,--strip-debug';
  const { program } = await build(t, 'x64', 'leaf.c', ['-fasynchronous-unwind-tables', layout]);
  const bytes = readFileSync(program);
  const header = readHeader(bytes);
  const symbols = readSymbols(bytes, header, readSections(bytes, header));
  const base = 0x7000_0000n;
  const nameAt = ({ start }) => symbols.find(({ value }) => value === start - base)?.name;
  t.deepEqual(readVdsoDescriptions(bytes, base).map(nameAt).toSorted(), [
    '_start',
    'poke',
    'relay',
    'test_main',
  ]);
  assertCleanErrors(t, damaged(bytes), (copy) => readVdsoDescriptions(copy, base));
});
