// Tests that kit-rt.json describes, with no directives in their files.
import test from 'ava';
import { refused, returning, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const main = (body) => `#include <stdio.h>\nint twice(int);\nint main(void) { ${body} }\n`;

const FILES = {
  'src/deep/twice.c': 'int twice(int n) { return 2 * n; }',
  'tests/helper.c': 'this is not a case',
  'tests/test_parse.c': main('return !fopen("inputs/a.txt", "r");'),
  'tests/test_twice.c': main('return twice(FACTOR) != 4;'),
  'tests/unit.c': main('printf("%d\\n", twice(SIZE));'),
  'tests/inputs/a.txt': '',
  'tests/heap.txt': '6\n',
};

const CONFIG = {
  hosted: true,
  cases: ['tests/test_*.c'],
  sources: ['src/**/*.c'],
  programs: [
    { name: 'heap', sources: ['tests/unit.c'], cflags: '-DSIZE=3', expected: 'tests/heap.txt' },
    { name: 'stack', sources: ['tests/unit.c'], cflags: '-DSIZE=4', expected: 'tests/heap.txt' },
  ],
  overrides: [
    { match: 'tests/test_parse', data: ['tests/inputs'] },
    { match: '**', when: '64bit', cflags: '-DFACTOR=2', timeout: 40 },
    { match: 'tests/*twice', timeout: '50s' },
    { match: 'tests/gone', skip: true },
  ],
};

const configured = (t, changes = {}) =>
  project(t, { ...FILES, 'kit-rt.json': JSON.stringify({ ...CONFIG, ...changes }) });

test.serial('globs, programs and overrides describe a project', async (t) => {
  const p = configured(t);
  const { results, stderr } = await p.test(X64);
  t.deepEqual(verdicts(results), {
    heap: 'pass',
    stack: 'fail: output differs from expected',
    'tests/test_parse': 'pass',
    'tests/test_twice': 'pass',
  });
  t.regex(stderr, /"overrides\.3\.match": tests\/gone matches no test/);
  const again = await p.test(
    results[1].rerun
      .split(' ')
      .slice(2)
      .map((word) => word.replaceAll("'", '')),
  );
  t.deepEqual(
    again.results.map((one) => one.case),
    ['stack'],
  );
});

test.serial('list says what applies to a test, and where that was written', async (t) => {
  const p = configured(t);
  const settingsOn = async (tuple) => {
    const { stdout } = await p.kit(['list', '--json', '--filter', 'twice', '--tuple', tuple]);
    return JSON.parse(stdout)[0].settings.filter(({ name }) => /cflags|timeout/.test(name));
  };
  const timeout = { name: 'timeout', value: '50s', origin: 'kit-rt.json: "overrides.2.timeout"' };
  t.deepEqual(await settingsOn('arm'), [timeout]);
  t.deepEqual(await settingsOn('x64'), [
    { name: 'cflags', value: '-DFACTOR=2', origin: 'kit-rt.json: "overrides.1.cflags"' },
    timeout,
  ]);
  t.regex(
    (await p.kit(['list', ...X64])).stdout,
    /test_parse .*data tests\/inputs \(.*overrides\.0/,
  );
});

for (const [changes, message] of [
  [{ cases: ['tests/tset_*.c'] }, /"cases": tests\/tset_\*\.c matches no case/],
  [{ sources: ['source/**/*.c'] }, /source\/\*\*\/\*\.c matches no source file/],
  [{ programs: [{ name: 'a', sources: ['gone.c'] }] }, /"programs\.0\.sources": there is no file/],
  [{ programs: [CONFIG.programs[0], CONFIG.programs[0]] }, /"programs\.1\.name" have the same id/],
  [{ overrides: [{ match: '**', data: 'gone' }] }, /"overrides\.0\.data": gone does not exist/],
  [{ overrides: [{ match: '**', link: 'shared' }] }, /"overrides\.0\.link": .*static.*dynamic/],
]) {
  test.serial(`refused: ${JSON.stringify(changes)}`, async (t) => {
    refused(t, await configured(t, changes).kit(['list']), message);
  });
}

test.serial('assembly is a case only where it is named or globbed', async (t) => {
  const p = project(t, {
    'cases/a.c': returning(42),
    'cases/b.S': '.globl test_main\ntest_main: movl $3, %eax\nret\n',
  });
  t.deepEqual(verdicts((await p.test(X64)).results), { a: 'pass' });
  t.deepEqual(verdicts((await p.test([...X64, 'cases/*.S'])).results), { b: 'fail: check 3' });
});

test.serial('--sources takes a folder, and a path that exists is never a glob', async (t) => {
  const p = project(t, {
    'cases/[a].c': returning('half() * 2', 'int half(void);'),
    'cases/a.c': returning(1),
    'src/half.c': 'int half(void) { return 21; }',
  });
  const { results } = await p.test([...X64, '--sources', 'src', 'cases/[a].c']);
  t.deepEqual(verdicts(results), { '[a]': 'pass' });
});

test.serial('one pattern names the expected output of every case', async (t) => {
  const p = project(t, {
    'kit-rt.json': JSON.stringify({ hosted: true, cases: 't/*.c', expected: 't/{name}.ans' }),
    't/right.c': main('puts("1");'),
    't/right.ans': '1\n',
    't/wrong.c': main('puts("1");'),
    't/wrong.ans': '2\n',
  });
  t.deepEqual(verdicts((await p.test(X64)).results), {
    't/right': 'pass',
    't/wrong': 'fail: output differs from expected',
  });
  p.write('t/new.c', main(''));
  refused(t, await p.kit(['test', ...X64]), /"expected" of t\/new: there is no file t\/new\.ans/);
});

test.serial(
  "an override's source stays a case if no other case needs its entry point",
  async (t) => {
    const overrides = [
      { match: 'cases/whole', when: '32bit', sources: 'cases/other.c' },
      { match: 'cases/part', sources: 'cases/runner.c' },
    ];
    const p = project(t, {
      'kit-rt.json': JSON.stringify({ overrides }),
      'cases/whole.c': 'int test_main(void) { return 42; }',
      'cases/other.c': 'int test_main(void) { return 1; }',
      'cases/part.c': 'int answer = 42;',
      'cases/runner.c': 'extern int answer; int test_main(void) { return answer; }',
    });
    const { results } = await p.test(X64);
    t.deepEqual(verdicts(results), { other: 'fail: check 1', part: 'pass', whole: 'pass' });
  },
);

test.serial(
  '--update asks the other cases that share a file, however they were left out',
  async (t) => {
    const p = project(t, {
      'kit-rt.json': JSON.stringify({ hosted: true, expected: 'both.txt' }),
      'both.txt': 'A\n',
      'cases/a.c': main('puts("A");'),
      'cases/b.c': main('puts("B");'),
    });
    for (const narrowing of [
      ['cases/b.c'],
      ['--failed'],
      ['--filter', 'b$'],
      ['--exclude', 'a$'],
    ]) {
      const { result } = await p.test([...X64, ...narrowing, '--update']);
      t.regex(result.hint, /not updated, because .* share it/);
      t.is(p.read('both.txt'), 'A\n');
    }
  },
);
