import test from 'ava';
import fc from 'fast-check';
import { readUnflushed } from '../../../runner/binary/stdio.ts';
import { withUnflushed } from '../../../runner/diagnose/unflushed.ts';
import { StreamCapture } from '../../../runner/model/stream-capture.ts';
import { cmakeLists } from '../../helpers/build-systems.js';
import { hosted, SEEDED } from '../../helpers/cases.js';
import { HANG, SEGV } from '../../helpers/programs.js';
import { project } from '../../helpers/project.js';

const prints = (ending, top = '') =>
  hosted(`printf("one\\n"); printf("two %d\\n", 2); ${ending}`, `${top}\n#include <assert.h>`);

// rv64 has no cores, so its output comes from a second run.
test('what a case printed before a failed assert, a crash or a timeout is shown', async (t) => {
  const p = project(t, {
    'asserts.c': prints('assert(0);'),
    'hangs.c': prints('for (;;) pause();', '// kit: timeout 1s'),
    'long.c': prints('for (int i = 0; i < 3000; i++) printf("é"); return *(volatile int *)0;'),
  });
  const { results, stdout } = await p.test(['.', '--tuple=s390x,rv64']);
  t.is(results.length, 6);
  for (const result of results) {
    t.is(result.stdout, `one\ntwo 2\n${result.case === 'long' ? 'é'.repeat(3000) : ''}`);
    if (result.tuple === 'rv64') t.regex(result.stackNote, /end of the output is from that run$/);
  }
  t.regex(stdout, /one\n.*two 2\n/);
  t.regex(p.read('results/junit.xml'), /one\ntwo 2\n/);
});

test("a project's test shows it too, after the assertion's message", async (t) => {
  const p = project(t, {
    'a.c': prints('assert(0);'),
    'CMakeLists.txt': cmakeLists('add_executable(a a.c)\nadd_test(NAME a COMMAND a)'),
  });
  const { result } = await p.test(['--cmake=.', '--tuple=rv64']);
  t.regex(result.stdout, /failed\.\none\ntwo 2\n$/);
});

test('unflushed text is added only where it is known to belong', (t) => {
  const add = (text, offset, ending) =>
    withUnflushed(
      StreamCapture.of(Buffer.from('ab')),
      { unflushed: { bytes: Buffer.from(text), offset } },
      ending,
    )?.text();
  t.deepEqual([add('c', 2, SEGV), add('c', 3, SEGV)], ['abc', undefined]);
  t.deepEqual([add('b', undefined, SEGV), add('b', undefined, HANG)], ['abb', undefined]);
});

test('a FILE gives the bytes between its write pointers, or none if they make no sense', async (t) => {
  const pointer = fc.nat(5000);
  const property = async (first, end, bufferStart, bufferEnd, hasFlags, libc) => {
    const memory = Buffer.from(Array.from({ length: 4096 }, (_, index) => index % 251));
    const size = Math.max(0, bufferEnd - bufferStart);
    // musl's symbol is a pointer, here to the word after it.
    const fields =
      libc === 'glibc'
        ? [hasFlags ? 0xfbad2884 : 0, 0, 0, 0, first, end, 0, bufferStart, bufferStart + size]
        : [4, hasFlags ? 5 : 0, 0, 0, 0, 0, end, 0, first, 0, 0, 0, bufferStart, size];
    for (const [index, value] of fields.entries()) memory.writeUInt32BE(value, 4 * index);
    const read = async (at, length) =>
      Number(at) + length <= 4096 ? memory.subarray(Number(at), Number(at) + length) : undefined;
    const isSound = hasFlags && bufferStart <= first && end <= Math.min(bufferStart + size, 4096);
    t.deepEqual(
      Buffer.from(
        await readUnflushed({ libc, address: 0n }, { wordSize: 4, isLittleEndian: false }, read),
      ),
      isSound ? memory.subarray(first, end) : Buffer.alloc(0),
    );
  };
  const libcs = ['glibc', 'musl'];
  for (const libc of libcs) await property(100, 3000, 100, 4096, true, libc);
  await fc.assert(
    fc.asyncProperty(
      pointer,
      pointer,
      pointer,
      pointer,
      fc.boolean(),
      fc.constantFrom(...libcs),
      property,
    ),
    SEEDED,
  );
});
