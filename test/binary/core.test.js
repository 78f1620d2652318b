import test from 'ava';
import { readFileSync } from 'node:fs';
import { readCore } from '../../runner/binary/core.ts';
import { readHeader } from '../../runner/binary/elf.ts';
import { hasCores } from '../helpers/cores.js';
import { build, newReader, runToDeath } from '../helpers/programs.js';
import { assertCleanErrors, damaged } from './damage.js';

const open = (bytes) =>
  readCore({ size: bytes.length, read: (at, length) => bytes.subarray(at, at + length) });

/** Packs little-endian fields, each given as its size in bytes and its value. */
const pack = (...fields) =>
  Buffer.concat(
    fields.map(([size, value = 0]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, Math.min(size, 4));
      return bytes;
    }),
  );

/** Makes a 64-bit core of threads 100, 101 and so on, with the word "memory" at 0x1000. */
function coreWith(signals) {
  const notes = Buffer.concat(
    signals.map((signal, index) =>
      pack([4, 0], [4, 120], [4, 1], [12], [20, signal], [8, 100 + index], [72, 100], [8, index]),
    ),
  );
  const segment = (type, offset, start, size) =>
    pack([8, type], [8, offset], [16, start], [8, size], [16, size]);
  const notesOffset = 64 + 2 * 56;
  return Buffer.concat([
    Buffer.from('\x7fELF\x02\x01\x01', 'latin1'),
    pack([9], [2, 4], [2, 183], [12, 1], [20, 64], [2, 64], [2, 56], [8, 2]),
    segment(4, notesOffset, 0, notes.length),
    segment(1, notesOffset + notes.length, 0x1000, 6),
    notes,
    Buffer.from('memory'),
  ]);
}

test('the thread that took the signal comes first, wherever the core lists it', (t) => {
  const tidsOf = (signals) => open(coreWith(signals)).threads.map(({ tid }) => tid);
  t.deepEqual(tidsOf([11, 0, 0]), [100, 101, 102]);
  t.deepEqual(tidsOf([0, 0, 11]), [102, 100, 101]);
});

test('reads the memory of a core, and refuses a damaged core cleanly', (t) => {
  const bytes = coreWith([0, 6]);
  t.is(String(open(bytes).read(0x1002n, 4)), 'mory');
  t.is(open(bytes).read(0x1002n, 5), undefined);
  t.throws(() => open(bytes.subarray(0, -1)), {
    name: 'FormatError',
    message: 'the core is cut short',
  });
  assertCleanErrors(t, damaged(bytes), (copy) => open(copy).read(0x1000n, 4));
});

test("reads qemu's core, on a machine that allows one", async (t) => {
  const launch = await build(t, 'aa64', 'leaf.c');
  const { coreFile } = await runToDeath(newReader(t).workspace, launch);
  if (!hasCores('aa64')) return t.is(coreFile, undefined);
  const pid = Number(/_(\d+)\.core$/.exec(coreFile)[1]);
  const core = open(readFileSync(coreFile));
  t.like(core.threads, [{ tid: pid, group: pid, hasSignal: true }]);
  t.is(core.entry, readHeader(readFileSync(launch.program)).entry);
  t.is(core.read(0n, 8), undefined);
});
