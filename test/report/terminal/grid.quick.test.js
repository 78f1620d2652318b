import test from 'ava';
import { stripVTControlCharacters } from 'node:util';
import { tableOf } from '../../../runner/report/content/table.ts';
import { drawGrid } from '../../../runner/report/terminal/grid.ts';
import { across, ALL_TUPLES, failed, reportOf, suitesOf } from '../fixtures.js';

function grid(suites, results, width) {
  const drawn = drawGrid(tableOf(reportOf(results, { suites })), width);
  return drawn && stripVTControlCharacters(drawn).split('\n');
}

const suites = suitesOf(['aa64', 'mips', 's390x'], ['O0', 'O2']);
const results = [
  ...across('fine', suites),
  ...across('order', suites, ({ tuple }) => tuple !== 'aa64' && failed),
  ...across('loop', suites, ({ opt }) => opt === '2' && { status: 'timeout' }).slice(0, -1),
];

test('the cases that went wrong are grouped by the pattern of their failures', (t) => {
  t.deepEqual(grid(suites, results, 80), [
    '         aa64   mips   s390x',
    '         O0 O2  O0 O2  O0 O2',
    'fails only at O2:',
    '  loop   .  T   .  T   .',
    'fails only on big-endian tuples:',
    '  order  .  .   F  F   F  F',
    '  (. pass  F fail  T timeout)',
  ]);
});

test('on a narrower screen each variant takes a line, and then the names form stairs', (t) => {
  t.deepEqual(grid(suites, results, 24).slice(0, 5), [
    '        aa64 mips s390x',
    'fails only at O2:',
    '  loop',
    '    O0  .    .    .',
    '    O2  T    T',
  ]);
  t.deepEqual(grid(suites, results, 20).slice(0, 7), [
    '        aa64',
    '        | mips',
    '        | | s390x',
    'fails only at O2:',
    '  loop',
    '    O0  . . .',
    '    O2  T T',
  ]);
});

test('all tuples fit every usual width, and no failure is lost', (t) => {
  for (const variants of [['O0'], ['O0', 'O2'], ['O0+clang-14', 'O2+clang-14', 'O2+clang-19']]) {
    const all = suitesOf(ALL_TUPLES, variants);
    const long = across(`cases/${'deep/'.repeat(20)}name`, all, () => failed);
    for (const width of [60, 80, 100, 120, 200]) {
      const lines = grid(all, long, width);
      t.deepEqual(
        lines.filter((line) => line.length > width),
        [],
      );
      t.is(lines.slice(0, -1).join().match(/F/g).length, all.length);
      t.regex(lines.join(), /deep\/name/);
    }
  }
});

test('a run with no problem has no grid, and a long grid says what it leaves out', (t) => {
  t.is(grid(suites, across('fine', suites), 80), undefined);
  const many = Array.from({ length: 45 }, (_, index) => across(`c${index}`, suites, () => failed));
  t.is(grid(suites, many.flat(), 80).at(-2), '  ... and 5 more cases');
});
