// A program on a board may put anything into its mailbox, its registers and the names of its files.
import test from 'ava';
import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { realPathOf } from '../../runner/host/files/files.ts';
import { isInside } from '../../runner/host/files/paths.ts';
import { GuestFiles } from '../../runner/platforms/board/guest-files.ts';
import { fileLocatorFor } from '../../runner/platforms/board/guest-paths.ts';
import { packStringLists, packWords, readMailbox } from '../../runner/platforms/board/mailbox.ts';
import { describeException } from '../../runner/platforms/board/processors/cortex-m-faults.ts';
import { decodeThumbAccess } from '../../runner/platforms/board/processors/thumb-access.ts';
import { SEEDED } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const word = fc.oneof(fc.nat(200), fc.integer({ min: 0, max: 2 ** 32 - 1 }));

test('a mailbox gives no more output than it holds, and no request once its length is spoilt', (t) => {
  fc.assert(
    fc.property(word, word, (length, request) => {
      const letter = readMailbox(
        Buffer.concat([packWords([0, length, 1, request, 7, 8, 9]), Buffer.alloc(128)]),
      );
      t.is(letter.output.length, length <= 128 ? length : 0);
      t.is(letter.request !== undefined, length <= 128 && request >= 1 && request <= 14);
      t.deepEqual(letter.words, [7, 8, 9]);
    }),
    SEEDED,
  );
});

test('packed arguments read back as C would read them', (t) => {
  const texts = fc.array(
    fc.string({ unit: 'grapheme' }).filter((text) => !text.includes('\0')),
    { maxLength: 4 },
  );
  fc.assert(
    fc.property(texts, texts, fc.constantFrom(2, 4), (args, env, size) => {
      const base = size === 2 ? 0x300 : 0x80900000;
      const bytes = packStringLists([args, env], base, size);
      const read = Array.from({ length: args.length + env.length + 2 }, (_, at) => {
        const pointer = bytes.readUIntLE(at * size, size);
        return pointer
          ? bytes.toString('utf8', pointer - base, bytes.indexOf(0, pointer - base))
          : null;
      });
      t.deepEqual(read, [...args, null, ...env, null]);
    }),
    SEEDED,
  );
});

test('no name lets a guest change a file outside its folder, or read one outside its project', (t) => {
  const p = project(t, { 'project/data/a': 'real', 'outside/a': 'secret' });
  p.link('project/link', '../outside');
  const [folder, readable] = [p.path('run'), p.path('project')];
  const parts = fc.constantFrom(
    '..',
    '.',
    '',
    'a',
    'data',
    'link',
    'outside',
    'project',
    'run',
    p.root,
  );
  const names = fc.array(parts, { maxLength: 5 }).map((list) => list.join('/'));
  const launches = fc.constantFrom({}, { cwd: readable, readableFolders: [readable] });
  let reached = 0;
  fc.assert(
    fc.property(names, launches, fc.boolean(), (name, launch, changes) => {
      let file;
      try {
        file = fileLocatorFor(launch, folder)(name, changes);
      } catch (error) {
        return void t.is(error.code, 'EACCES');
      }
      reached++;
      const mayBeReal = !changes && launch.cwd && isInside(readable, realPathOf(file) ?? file);
      t.true(isInside(folder, file) || Boolean(mayBeReal), `${name} led to ${file}`);
    }),
    {
      ...SEEDED,
      numRuns: 2000,
      examples: [['link/a', { cwd: readable, readableFolders: [readable] }, false]],
    },
  );
  t.true(reached > 200);
  t.deepEqual(readdirSync(p.path('outside')), ['a']);
});

test("a project's test sees its own changes to a file, and the real one stays", (t) => {
  const p = project(t, { 'project/a': 'real' });
  const cwd = p.path('project');
  const files = new GuestFiles(fileLocatorFor({ cwd, readableFolders: [cwd] }, p.path('run')));
  t.teardown(() => files.closeAll());
  const [READ, WRITE_AT_END] = [0, 1 | 32];
  files.write(files.open('a', WRITE_AT_END), Buffer.from('ly'));
  t.is(files.read(files.open('a', READ), 99).toString(), 'really');
  files.remove('a');
  t.throws(() => files.open('a', READ), { code: 'ENOENT' });
  t.is(p.read('project/a'), 'real');
});

test('each kind of 16-bit load and store gives its address and size', (t) => {
  const registers = [0x1000, 0x2001, 0x30, 0, 0, 0, 0, 0xffffffff];
  for (const [assembly, instruction, access] of [
    ['ldr r0, [r1, #4]', 0x6848, [false, 4, 0x2005]],
    ['strh r0, [r1, #2]', 0x8048, [true, 2, 0x2003]],
    ['ldrb r3, [r7, #1]', 0x787b, [false, 1, 0]],
    ['str r0, [r1, r2]', 0x5088, [true, 4, 0x2031]],
    ['ldrsh r0, [r1, r2]', 0x5e88, [false, 2, 0x2031]],
    ['ldm r1!, {r0}', 0xc901, [false, 4, 0x2001]],
    ['adds r0, #1', 0x3001, undefined],
  ]) {
    const found = decodeThumbAccess(instruction, registers);
    t.deepEqual(found && [found.isWrite, found.size, found.address], access, assembly);
  }
});

test('any state of the fault registers is put into words', (t) => {
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 60 }),
      word,
      word,
      fc.nat(0xffff),
      (exception, cfsr, pc, instruction) => {
        const interrupted = {
          pc,
          isThumb: true,
          instruction,
          lowRegisters: [1, 2, 3, 4, 5, 6, 7, 8],
        };
        const { signal, cause } = describeException({
          exception,
          cfsr,
          mmfar: 16,
          bfar: 32,
          interrupted,
        });
        t.regex(signal, /^SIG[A-Z]+$/);
        t.notRegex(cause, /undefined(?! instruction)|NaN|@/);
      },
    ),
    SEEDED,
  );
});
