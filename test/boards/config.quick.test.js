import test from 'ava';
import fc from 'fast-check';
import { resolveSettings } from '../../runner/config/resolve.ts';
import { describeOverflow } from '../../runner/model/text/build-messages.ts';
import { formatMemorySize, parseMemorySize } from '../../runner/model/text/units.ts';
import { selectorWordsOf, variantsOf } from '../../runner/sources/rules/variants.ts';
import { SEEDED } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { BOARDS, configWith } from './helpers.js';

const settingsWith = (t, toolchains, tuples) =>
  resolveSettings({ cwd: project(t, configWith(toolchains)).root, tuples });

const namesOf = ({ tuples }) => tuples.map(({ name }) => name);

const selectedBy = (word, settings) =>
  variantsOf({ ...settings, tuples: settings.knownTuples })
    .filter((variant) => selectorWordsOf(variant, undefined, settings).has(word))
    .map(({ tuple }) => tuple.name);

test('"all" does not grow by the boards, which are a group of their own', (t) => {
  const own = { mine: { extends: 'cortex-m4' } };
  const all = namesOf(settingsWith(t, own, 'all'));
  t.deepEqual([all.length, all.at(-1)], [15, 'mine']);
  t.deepEqual(namesOf(settingsWith(t, own, 'Boards')).toSorted(), BOARDS.toSorted());
  t.is(namesOf(settingsWith(t, own, 'all,boards,avr')).length, 20);
  t.deepEqual(
    selectedBy('boards', settingsWith(t, own)).toSorted(),
    [...BOARDS, 'mine'].toSorted(),
  );
});

test('an own tuple or trait keeps its name if a board, the group or a new trait has it too', (t) => {
  const older = {
    'cortex-m0': { extends: 'thumb', emulator: 'my-simulator', traits: 'bare-metal' },
    boards: { extends: 'x64' },
  };
  const settings = settingsWith(t, older, 'cortex-m0,boards');
  t.deepEqual(
    settings.tuples.map(({ base, board }) => [base, board]),
    [
      ['thumb', undefined],
      ['x64', undefined],
    ],
  );
  t.deepEqual(selectedBy('bare-metal', settings), ['cortex-m0']);
  t.deepEqual(selectedBy('boards', settings), ['boards']);
  t.true(namesOf(settingsWith(t, older, 'all')).includes('cortex-m0'));
  const namesake = settingsWith(t, { avr: { extends: 'avr', board: { stack: '1KB' } } }, 'avr');
  t.is(namesake.tuples[0].board.stackSize, 1024);
  t.true(selectedBy('boards', namesake).includes('avr'));
  t.throws(() => settingsWith(t, { x64: { extends: 'x64' } }), { message: /name is taken/ });
});

test('only a name that is close is suggested', (t) => {
  const messageFor = (name) => t.throws(() => settingsWith(t, {}, name)).message;
  t.regex(messageFor('cortexm4'), /Did you mean "cortex-m4"/);
  t.regex(messageFor('board'), /Did you mean "boards"/);
  for (const name of ['esp32', 'msp430', 'stm32f4', 'xtensa'])
    t.regex(
      messageFor(name),
      /^[^?]*The tuples are .*avr.* The groups are all, boards, musl, ports\.$/,
    );
});

test('a board takes what it does not say from the one that it extends', (t) => {
  const boardOf = (board) =>
    settingsWith(t, { mine: { extends: 'cortex-m0', board } }, 'mine').tuples[0].board;
  t.like(boardOf({ ram: { size: '16K' } }), {
    machine: 'microbit',
    ram: { start: 0x20000000, size: 16384 },
    stackSize: 4096,
  });
  t.is(boardOf({ stack: '2KB' }).machineOptions[0], '-global');
  t.deepEqual(boardOf({ machine: 'other', machineOptions: '-m 1' }).machineOptions, ['-m', '1']);
});

test('a wrong board is refused with its key and the fix', (t) => {
  for (const [entry, message] of [
    [{ extends: 'x64', board: {} }, /"toolchains.mine.board": x64 is no board/],
    [{ board: { ram: { size: 'lots' } } }, /"ram.size": "lots" is not a size/],
    [{ board: { flash: { start: '0xZ' } } }, /"flash.start": "0xZ" is not an address/],
    [{ board: { ram: { start: 0 } } }, /"flash" and "ram" overlap/],
    [{ board: { ram: { start: '0xffff0000' } } }, /beyond 32 bits/],
    [{ board: { stack: '4MB' } }, /"stack" takes all of the RAM/],
    [{ board: { linkerScript: 'gone.ld' } }, /"linkerScript": there is no file gone.ld/],
    [{ board: { multilib: '../..' } }, /"multilib" is no relative folder/],
    [{ board: { startUp: 'a.c' } }, /Did you mean "startup"/],
    [{ emulator: 'renode {program}' }, /a board runs under qemu-system/],
  ])
    t.throws(() => settingsWith(t, { mine: { extends: 'cortex-m4', ...entry } }), { message });
});

test('a size reads back as it was written', (t) => {
  const sizes = fc.tuple(fc.integer({ min: 1, max: 4000 }), fc.constantFrom(1, 2 ** 10, 2 ** 20));
  fc.assert(
    fc.property(sizes, ([count, unit]) => {
      const bytes = count * unit;
      const texts = [formatMemorySize(bytes).replace(' bytes', ''), `0x${bytes.toString(16)}`];
      t.deepEqual(texts.map(parseMemorySize), [bytes, bytes]);
    }),
    SEEDED,
  );
});

test("an overflow is the largest of a region's, in the words of either linker", (t) => {
  const lld = (section, region, bytes) =>
    `ld.lld: error: section '${section}' will not fit in region '${region}': overflowed by ${bytes} bytes\n`;
  t.is(
    describeOverflow(lld('.text', 'flash', 9) + lld('.data', 'flash', 120) + lld('.bss', 'RAM', 4)),
    'does not fit: it needs 120 more bytes of flash and 4 more bytes of RAM',
  );
  t.is(
    describeOverflow("/usr/bin/ld: region `ROM' overflowed by 16 bytes\n"),
    'does not fit: it needs 16 more bytes of ROM',
  );
  t.is(
    describeOverflow("a.c:1:1: error: no\n  1 | // region `a' overflowed by 3 bytes\n"),
    undefined,
  );
});
