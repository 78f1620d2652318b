import test from 'ava';
import { chmodSync, statSync, symlinkSync } from 'node:fs';
import { byName, hosted, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const manyLines = (odd) =>
  Array.from({ length: 50_000 }, (_, at) => `${at === odd ? 'odd' : at}\n`).join('');

test.serial('output is compared whole, and a mismatch shows a diff', async (t) => {
  const counting = hosted('for (int i = 0; i < 50000; i++) printf("%d\\n", i);');
  const p = project(t, {
    'cases/long.c': counting,
    'cases/long.c.expected': manyLines(-1),
    'cases/middle.c': counting,
    'cases/middle.expected': manyLines(25_000),
    'cases/bytes.c': hosted('putchar(0xfe);'),
    'cases/bytes.expected': Buffer.from([0xff]),
    'cases/extra.c': counting,
    'cases/extra.expected': '',
  });
  const { results } = await p.test(X64);
  const differs = 'fail: output differs from expected';
  t.deepEqual(verdicts(results), { long: 'pass', middle: differs, bytes: differs, extra: differs });
  t.regex(byName(results, 'middle').diff, /^ 24999\n-odd\n\+25000\n/m);
  t.regex(byName(results, 'bytes').diff, /^-ÿ$[^]*^\+þ$/m);
});

test.serial(
  '--update rewrites only what every variant agrees on, from runs that ended well',
  async (t) => {
    const p = project(t, {
      'cases/stale.c': hosted('puts("new");'),
      'cases/stale.expected': 'old\n',
      'cases/fails.c': hosted('puts("new"); return 1;'),
      'cases/fails.expected': 'old\n',
      'cases/varies.c': hosted('puts((char)-1 < 0 ? "old" : "new");'),
      'cases/varies.expected': 'old\n',
      'cases/windows.c': hosted('puts("old");'),
      'cases/windows.expected': 'old\r\n',
    });
    const { results } = await p.test(['--tuple', 'aa64,x64', '--update']);
    const files = ['stale', 'fails', 'varies', 'windows'].map((name) =>
      p.read(`cases/${name}.expected`),
    );
    t.deepEqual(files, ['new\n', 'old\n', 'old\n', 'old\r\n']);
    t.like(byName(results, 'stale'), { status: 'pass', updated: 'cases/stale.expected' });
    t.is(byName(results, 'varies').status, 'fail');
    t.regex(byName(results, 'varies').hint, /not updated/);
  },
);

test.serial('--update writes through a link, and keeps the mode', async (t) => {
  const p = project(t, { 'cases/a.c': hosted('puts("new");') });
  p.write('golden', 'old\n');
  chmodSync(p.path('golden'), 0o662);
  symlinkSync('../golden', p.path('cases/a.expected'));
  await p.test([...X64, '--update']);
  t.is(p.read('golden'), 'new\n');
  t.is(statSync(p.path('golden')).mode & 0o777, 0o662);
});
