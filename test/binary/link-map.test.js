import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readHeader } from '../../runner/binary/elf.ts';
import { readLinkMap } from '../../runner/binary/link-map.ts';
import { PT_DYNAMIC, segmentsOfFile } from '../../runner/binary/segments.ts';
import { scratchFolder } from '../helpers/programs.js';
import { damaged } from './damage.js';

const [BASE, LOADER, SIZE] = [0x10_0000n, 0x90_0000n, 0x800];
const [DEBUG, ENTRIES, NAMES] = [0x40, 0x80, 0x3f0];
const DT_DEBUG = 21n;

/**
 * Makes the memory of a process whose list holds the program, these libraries and the loader. The
 * second library is at the address of the vDSO.
 */
async function processWith(t, paths) {
  const file = path.join(scratchFolder(t), 'program');
  const flags = ['--target=s390x-linux-gnu', '-fuse-ld=lld', '-pie', '-xc', '-', '-o', file];
  await execa('clang-19', flags, { input: 'int main(void) { return 0; }' });
  const program = readFileSync(file);
  const header = readHeader(program);
  const dynamic = segmentsOfFile(program, header).find(({ type }) => type === PT_DYNAMIC);

  const memory = Buffer.alloc(SIZE);
  const at = (offset) => BASE + BigInt(offset);
  const put = (offset, ...words) =>
    words.forEach((word, index) => memory.writeBigUInt64BE(word, offset + 8 * index));
  put(0, 1n, 0n, DT_DEBUG, at(DEBUG));
  put(DEBUG, 1n, at(ENTRIES));
  for (const [index, name] of ['', ...paths].entries()) {
    const [entry, text] = [ENTRIES + 32 * index, NAMES + 32 * index - 28];
    const bias = BigInt(index) << 24n;
    put(entry, bias, at(text), bias + 8n, at(entry + 32));
    memory.write(name, text);
  }
  const lastEntry = ENTRIES + 32 * (paths.length + 1);
  put(lastEntry, LOADER, 0n, LOADER + 8n, 0n);

  const addresses = {
    entry: header.entry + BASE - dynamic.start,
    loaderBase: LOADER,
    vdsoBase: 2n << 24n,
  };
  const read = (bytes = memory) =>
    readLinkMap(program, addresses, async (address, length) => {
      const offset = Number(address - BASE);
      const isInside = offset >= 0 && offset + length <= bytes.length;
      return isInside ? bytes.subarray(offset, offset + length) : undefined;
    });
  return { memory, read, put, at, lastEntry };
}

const summaryOf = ({ entries, damage }) => [...entries.map((entry) => entry.path), damage];

test('lists the loader and the libraries, and says what is wrong with a list', async (t) => {
  const paths = ['/lib/across/two/chunks.so', 'linux-vdso64.so.1', './plugin.so'];
  const { read, put, at, lastEntry } = await processWith(t, paths);
  const [loader, ...libraries] = ['/lib/ld64.so.1', paths[0], paths[2]];
  t.deepEqual(summaryOf(await read()), [loader, ...libraries, undefined]);
  t.like((await read()).entries, [
    { bias: LOADER, dynamicSection: LOADER + 8n, isLoader: true },
    { bias: 1n << 24n, dynamicSection: (1n << 24n) + 8n, isLoader: false },
  ]);

  const check = async (found, damage) =>
    t.deepEqual(summaryOf(await read()), [
      loader,
      ...found,
      `the loader's list of libraries ${damage}`,
    ]);
  put(lastEntry + 24, at(ENTRIES + 32));
  await check(libraries, 'runs in a circle');
  put(ENTRIES + 32 + 24, 16n);
  await check([paths[0]], 'leads to unreadable memory at 0x10');
  put(24, 0n);
  await check([], 'is empty');
  put(16, 0n);
  await check([], 'cannot be found, since the program has no DT_DEBUG entry');
});

test('gives at least the loader, whatever the memory holds', async (t) => {
  const { memory, read } = await processWith(t, ['/lib/a.so', '/lib/b.so']);
  const damages = new Set();
  const property = fc.asyncProperty(damaged(memory, { within: ENTRIES + 128 }), async (bytes) => {
    const { entries, damage } = await read(bytes);
    damages.add(damage);
    return entries[0].isLoader;
  });
  await fc.assert(property, { seed: 42, numRuns: 500 });
  t.true(damages.has(undefined) && damages.size > 3);
});
