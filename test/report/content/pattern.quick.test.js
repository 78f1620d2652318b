import test from 'ava';
import { contextOf } from '../../../runner/report/content/places.ts';
import { tableOf } from '../../../runner/report/content/table.ts';
import { across, ALL_TUPLES, failed, reportOf, suitesOf } from '../fixtures.js';

function contextWhere(suites, fieldsOf) {
  const results = across('a', suites, fieldsOf);
  const table = tableOf(reportOf(results, { suites }));
  return contextOf(
    results.find(({ status }) => status === 'fail'),
    table.rows[0],
    table.suites,
  );
}

const main = ['aa64', 'x64', 'rv64'];
const wide = suitesOf(ALL_TUPLES, ['O0', 'O2']);
const compilers = suitesOf(main, ['O0+clang-14', 'O2+clang-14', 'O0+gcc', 'O2+gcc']);
const cpus = suitesOf(['x64'], ['O0+gcc+max', 'O0+gcc+core2duo']);
const has = (trait) => (suite) => suite.traits.includes(trait);

for (const [words, suites, fails] of [
  ['fails only with clang-14', compilers, ({ cc }) => cc === 'clang-14'],
  ['fails only with gcc at O2', compilers, ({ cc, opt }) => cc === 'gcc' && opt === '2'],
  [
    'fails only on x64 (the one signed-char, long-double-80 tuple here) with gcc at O0',
    compilers,
    (s) => s.tuple + s.variant === 'x64O0+gcc',
  ],
  ['fails only at O2, Os', suitesOf(main, ['O0', 'O2', 'Os']), ({ opt }) => opt !== '0'],
  ['fails only with CPU core2duo', cpus, ({ cpu }) => cpu === 'core2duo'],
  ['fails only on big-endian tuples', wide, has('big-endian')],
  [
    'fails only on 32bit tuples at O2; equally, only on tuples without int128 at O2',
    wide,
    (s) => has('32bit')(s) && s.opt === '2',
  ],
  ['fails only on tuples without libc', wide, (s) => !has('libc')(s)],
  [
    'fails only on 64bit big-endian tuples; equally, only on big-endian unsigned-char tuples, or on big-endian long-double-128 tuples, or on big-endian int128 tuples, or on big-endian tuples without strict-align',
    wide,
    (s) => has('64bit')(s) && has('big-endian')(s),
  ],
  ['fails only on aa64, rv64 at O2', wide, (s) => /^(aa|rv)64$/.test(s.tuple) && s.opt === '2'],
  [
    'fails only on mips (the one strict-align tuple here)',
    suitesOf([...main, 'x86', 'arm', 's390x', 'mips']),
    (s) => s.tuple === 'mips',
  ],
  ['fails only on signed-char tuples', wide, has('signed-char')],
  [
    'fails only on little-endian tuples; equally, only on signed-char tuples, or on long-double-80 tuples',
    suitesOf(['x64', 'x86', 's390x']),
    has('signed-char'),
  ],
  ['fails only on rv64', wide, ({ tuple }) => tuple === 'rv64'],
  [
    'fails only on s390x (the one big-endian tuple here)',
    suitesOf([...main, 's390x']),
    has('big-endian'),
  ],
  ['fails wherever it ran', wide, () => true],
]) {
  test(words, (t) => {
    t.is(contextWhere(suites, (suite) => fails(suite) && failed)[0], words);
  });
}

test('failures with nothing in common get no pattern', (t) => {
  const suites = suitesOf(['aa64', 'x64'], ['O0', 'O2']);
  const isDiagonal = ({ tuple, opt }) => (tuple === 'aa64') === (opt === '0');
  t.deepEqual(
    contextWhere(suites, (suite) => isDiagonal(suite) && failed),
    ['passes on aa64 O2 and on x64 O0'],
  );
});

test('whole tuples are named first, then single variants', (t) => {
  const fieldsOf = ({ tuple, opt }) => tuple === 'rv64' && opt === '2' && failed;
  t.deepEqual(contextWhere(suitesOf(['rv64', 'aa64', 'x64'], ['O0', 'O2']), fieldsOf), [
    'fails only on rv64 at O2',
    'passes on aa64, x64 and on rv64 O0',
  ]);
});

test('a skip, an expected failure and an error are not passes', (t) => {
  const statuses = { aa64: 'skip', x64: 'xfail', x86: 'error', rv64: 'fail' };
  t.deepEqual(
    contextWhere(suitesOf(Object.keys(statuses)), ({ tuple }) => ({ status: statuses[tuple] })),
    [],
  );
});
