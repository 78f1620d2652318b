import test from 'ava';
import { renameSync } from 'node:fs';
import { hosted, refused, returning, until, verdicts, X64 } from '../helpers/cases.js';
import { archive } from '../helpers/libraries.js';
import { project } from '../helpers/project.js';

const FILES = {
  'cases/a.c': returning('A', '#include "a.h"'),
  'cases/a.h': '#define A 42',
  'cases/b.c': returning(42),
  'cases/b.expected': '',
};

test.serial('--changed runs what changed since it last passed', async (t) => {
  const p = project(t, FILES);
  const changed = async (...args) =>
    verdicts((await p.test([...X64, '--changed', ...args])).results);
  t.deepEqual(await changed(), { a: 'pass', b: 'pass' });
  const quiet = await p.test([...X64, '--changed']);
  t.like(quiet, { exitCode: 0, report: { unchanged: 2, complete: true } });
  t.regex(quiet.stdout, /\b2\b.*unchanged|unchanged.*\b2\b/);
  t.is((await p.test(X64)).results.length, 2);

  p.write('cases/a.h', '#define A 5');
  t.deepEqual(await changed(), { a: 'fail: check 5' });
  t.deepEqual(await changed(), { a: 'fail: check 5' });
  p.write('cases/a.h', FILES['cases/a.h']);
  t.deepEqual(await changed(), { a: 'pass' });
  p.write('cases/b.expected', 'something');
  t.deepEqual(await changed(), { b: 'fail: output differs from expected' });
  t.deepEqual(Object.keys(await changed('--cflags=-DNEW')), ['a', 'b']);
});

test.serial("--failed reruns the last run's failures on their own tuples and levels", async (t) => {
  const head =
    '#if defined __riscv && defined __OPTIMIZE__\n#define A 1\n#else\n#define A 42\n#endif';
  const p = project(t, { 'other/a.c': returning('A', head), 'other/b.c': returning(42) });
  refused(t, await p.kit(['test', '--failed']), /--failed needs the last run/);
  await p.test(['other', '--tuple', 'x64,rv32', '--opt', '0,2']);
  const stillFailing = await p.kit(['test', '--failed']);
  t.is(stillFailing.exitCode, 1, stillFailing.all);
  t.deepEqual(
    p.report().results.map((one) => [one.case, one.tuple, one.variant, one.status, one.message]),
    [['other/a', 'rv32', 'O2', 'fail', 'check 1']],
  );
  p.write('other/a.c', returning(42));
  t.is((await p.kit(['test', '--failed'])).exitCode, 0);
  t.deepEqual(
    p.report().results.map((one) => [one.case, one.tuple, one.variant]),
    [['other/a', 'rv32', 'O2']],
  );
  refused(t, await p.kit(['test', '--failed']), /no failures/);
});

test.serial('a flaky result shows the output, line and diff of the run that failed', async (t) => {
  const p = project(t, { 'prints.expected': 'run 2\n' });
  const counting = (name, ending) => `// kit: hosted
#include <stdio.h>
int main(void) {
  FILE *log = fopen("${p.path(name)}", "a");
  fputc(0, log);
  printf("run %ld\\n", ftell(log));
  ${ending}
  return 0;
}
`;
  p.write('exits.c', counting('exits', 'if (ftell(log) == 1) return 7;'));
  p.write('prints.c', counting('prints', ''));
  const { results } = await p.test(['exits.c', 'prints.c', ...X64, '--retries', '1']);
  t.like(results, [
    { status: 'flaky', exitCode: 0, stdout: 'run 1\n', location: { file: 'exits.c', line: 7 } },
    { status: 'flaky', location: null },
  ]);
  t.regex(results[1].diff, /^-run 2\n\+run 1$/m);
  t.regex(p.read('results/junit.xml'), /<stackTrace>[^<]*return 7;[^<]*run 1/);
});

test.serial('--retries makes a late pass flaky, and --repeat finds a late failure', async (t) => {
  const p = project(t);
  const counting = (name, test) =>
    hosted(
      `FILE *log = fopen("${p.path(name)}", "a"); fputc(0, log); long run = ftell(log); return ${test};`,
    );
  p.write('late.c', counting('late', 'run < 3'));
  p.write('never.c', hosted('return 2;'));
  p.write('tires.c', counting('tires', 'run == 3'));
  const retried = await p.test(['late.c', 'never.c', ...X64, '--retries', '2']);
  t.like(retried.results, [
    { status: 'flaky', attempts: 3 },
    { status: 'fail', attempts: 3 },
  ]);
  const repeated = await p.test(['late.c', 'tires.c', ...X64, '--repeat', '5']);
  t.like(repeated.results, [
    { status: 'pass', attempts: 5 },
    { status: 'fail', message: 'exit 1 on run 3 of 5' },
  ]);
});

test.serial('--fail-fast cancels the rest and exits 1', async (t) => {
  const p = project(t, {
    'cases/a.c': returning(1),
    'cases/b.c': '// kit: timeout 10m\nint test_main(void) { for (;;) ; }',
  });
  const { results, exitCode } = await p.test([...X64, '--fail-fast', '-j', '2']);
  t.deepEqual(verdicts(results), { a: 'fail: check 1', b: 'cancelled: --fail-fast' });
  t.is(exitCode, 1);
});

test.serial('the case that was slowest last time starts first', async (t) => {
  const p = project(t, { 'cases/a.c': hosted(''), 'cases/z.c': hosted('sleep(2);') });
  await p.test(X64);
  t.regex((await p.test([...X64, '-j', '1'])).stdout, /^PASS.*cases\/z/);
});

/** Starts `--watch`. `next` waits for a run to end, and gives the output since its last call. */
function watching(t, p, ...args) {
  const run = p.kit(['test', ...X64, '--watch', ...args]);
  t.teardown(() => run.kill());
  let printed = '';
  run.all.on('data', (chunk) => (printed += chunk));
  const next = async () => {
    await until(() => printed.includes('Watching'), `a run, after:\n${printed}`);
    const text = printed;
    printed = '';
    return text;
  };
  return { run, next };
}

for (const cache of ['--cache', '--no-cache']) {
  test.serial(`--watch ${cache} follows links and libraries to other folders`, async (t) => {
    const p = project(t, {
      'cases/a.c': returning('A + n()', '#include "a.h"\nint n(void);'),
      '../far/one.h': '#define A 1',
      '../far/two.h': '#define A 3',
    });
    p.link('cases/a.h', '../../far/one.h');
    await archive(p, '../lib/libn.a', 'int n(void) { return 0; }');
    await archive(p, '../next/libn.a', 'int n(void) { return 10; }');
    const { next } = watching(t, p, cache, '--ldflags=-Wl,--library-path=../lib -ln');
    t.regex(await next(), /check 1\b/);
    p.write('../far/one.h', '#define A 2');
    t.regex(await next(), /check 2\b/);
    p.link('link', '../../far/two.h');
    renameSync(p.path('link'), p.path('cases/a.h'));
    t.regex(await next(), /check 3\b/);
    renameSync(p.path('../next/libn.a'), p.path('../lib/libn.a'));
    t.regex(await next(), /check 13\b/);
  });
}

test.serial('--watch sees a file that the assembler reads', async (t) => {
  const embeds = 'extern char n; __asm__(".data\\nn: .incbin \\"byte\\"\\n.text");';
  const p = project(t, { 'cases/a.c': returning('n', embeds), byte: '\x01' });
  const { next } = watching(t, p);
  t.regex(await next(), /check 1\b/);
  p.write('byte', '\x02');
  t.regex(await next(), /check 2\b/);
});

test.serial('--watch reruns just what a save touches, and outlives a bad save', async (t) => {
  const p = project(t, FILES);
  const { run, next } = watching(t, p);
  const ranAfter = async (file, content) => {
    p.write(file, content);
    return Array.from(
      (await next()).matchAll(/^(?:PASS|FAIL) +x64 O\d +cases\/(\S+).*\n(?! )/gm),
      (match) => match[1],
    ).toSorted((a, b) => a.localeCompare(b));
  };
  await next();
  t.deepEqual(await ranAfter('cases/a.h', '#define A 5'), ['a']);
  t.deepEqual(await ranAfter('cases/new/c.c', returning(42)), ['new/c']);
  t.like(verdicts(p.report().results), { a: 'fail: check 5' });
  p.write('kit-rt.json', '{');
  t.regex(await next(), /not valid JSON/);
  t.deepEqual(await ranAfter('kit-rt.json', '{ "opt": 1 }'), ['a', 'b', 'new/c']);
  process.kill(run.pid, 'SIGINT');
  t.is((await run).exitCode, 130);
});

test.serial('each attempt gets the program as it was built', async (t) => {
  const p = project(t, { 'a.c': hosted('return unlink(argv[0]);') });
  t.like((await p.test(['a.c', ...X64, '--repeat', '2'])).result, { status: 'pass', attempts: 2 });
});
