import test from 'ava';
import { passRunsIn } from '../../runner/hunt/bisect.ts';
import { refused, returning, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test.serial("bisect does not claim to have turned off the linker's passes", async (t) => {
  const p = project(t, { 'bad.c': returning(3) });
  const run = await p.kit(['bisect', 'bad.c', ...X64, '--opt', '2', '--cflags=-flto']);
  refused(t, run, /with -flto the linker runs passes too/);
});

test('each way in which clang lists a pass gives its function', (t) => {
  const units = [
    ['[module]', undefined],
    ['(f)', 'f'],
    ['g', 'g'],
    ['Loop at depth 1 containing: %3<header><exiting>,%9<latch>', 'g'],
    ['loop %<unnamed loop> in function h', 'h'],
    ['function (i)', 'i'],
    ['loop', 'i'],
    ['loop_test', 'loop_test'],
  ];
  const listed = units.map(
    ([unit], at) => `BISECT: running pass (${at + 1}) Put on hold on ${unit}`,
  );
  t.deepEqual(
    passRunsIn([...listed, 'BISECT: NOT running pass (9) Late on j'].join('\n')),
    units.map(([, name], at) => ({ number: at + 1, name: 'Put on hold', function: name })),
  );
});
