import test from 'ava';
import { refused, returning, verdicts, X64 } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

const KNOWN = ['--known', 'known.txt'];
const UPDATE = [...KNOWN, '--update-known'];

test.serial('only new failures and mended ones are news', async (t) => {
  const p = project(t, {
    'cases/mended.c': returning(42),
    'cases/new.c': returning(2),
    'cases/old_a.c': returning(3),
    'known.txt':
      '\ufeffcases/old_*  [X64+O0]  # not yet\r\ncases/mended\r\ncases/new [arm]\r\ncases/gone\r\n',
  });
  const { results, exitCode, stderr } = await p.test([...X64, ...KNOWN]);
  t.deepEqual(verdicts(results), {
    mended: 'xpass: passed, but is marked xfail: a known failure',
    new: 'fail: check 2',
    old_a: 'xfail: not yet (check 3)',
  });
  t.is(exitCode, 1);
  t.regex(stderr, /known\.txt:4: cases\/gone matches no test/);
});

test.serial('--update-known changes only the lines of what ran', async (t) => {
  const p = project(t, {
    'cases/a b.c': returning(2),
    'cases/kept.c': returning(3),
    'cases/mended.c': returning(42),
    'cases/unrun.c': returning(42),
    'known.txt': `# Our port.

cases/unrun  [x64]
# See the tracker.
cases/kept   # va_copy
cases/mended  [x64,arm]  # was slow
`,
  });
  const args = [...X64, '--exclude', 'unrun'];
  t.is((await p.test([...args, ...UPDATE])).exitCode, 0);
  const written = `# Our port.

"cases/a b"  [x64+O0]  as "fail: check 2"  # check 2
# See the tracker.
cases/kept   # va_copy
cases/mended  [arm]  # was slow
cases/unrun  [x64]
`;
  t.is(p.read('known.txt'), written);
  t.is((await p.test([...args, ...KNOWN])).exitCode, 0);
  await p.test([...args, ...UPDATE]);
  t.is(p.read('known.txt'), written);
});

test.serial('a bad file names its line, and is left as it is', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1) });
  const run = (args) => p.kit(['test', ...X64, ...args]);
  refused(t, await run(KNOWN), /no file known\.txt .* --update-known/);
  refused(t, await run(['--update-known']), /--known/);
  p.write('known.txt', '\ncases/a [x65]\n');
  refused(t, await run(UPDATE), /known\.txt:2: unknown selector "x65"/);
  t.is(p.read('known.txt'), '\ncases/a [x65]\n');
});

test.serial('a line stays for the default level and tuples, if they did not run', async (t) => {
  const p = project(t, {
    'cases/a.c': returning(42),
    'cases/b.c': returning(42),
    'known.txt': 'cases/a [x64]\ncases/b\n',
  });
  await p.test([...X64, '--opt', '2', ...UPDATE]);
  t.is(p.read('known.txt'), 'cases/a  [x64+!O2]\ncases/b  [!x64,x64+!O2]\n');
});

test.serial('a file of another kind is never rewritten, and "!" excuses nothing', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1), Makefile: 'all: a\n', 'known.txt': '!b\n' });
  const run = (args) => p.kit(['test', ...X64, ...args]);
  refused(t, await run(['--known', 'Makefile', '--update-known']), /no line of Makefile names/);
  t.is(p.read('Makefile'), 'all: a\n');
  refused(t, await run(KNOWN), /known\.txt:1: .* cannot start with "!"/);
});

test.serial('shards that run side by side all reach the file', async (t) => {
  const p = project(t);
  for (const name of 'abc') p.write(`cases/${name}.c`, returning(1));
  const shard = (at) => p.kit(['test', ...X64, ...UPDATE, `--shard=${at}/3`, `--out=s${at}`]);
  await Promise.all([1, 2, 3].map(shard));
  t.deepEqual(p.read('known.txt').match(/^\S+/gm), ['cases/a', 'cases/b', 'cases/c']);
});

test('--fail-fast does not cut --update-known short, and a cancelled result is never a pass', async (t) => {
  const p = project(t, { 'cases/a.c': returning(1), 'cases/b.c': returning(2) });
  const { results, report, exitCode } = await p.test([...X64, ...UPDATE, '--fail-fast', '-j', '1']);
  t.deepEqual([exitCode, ...results.map(({ status }) => status)], [0, 'xfail', 'xfail']);

  results[1].status = 'cancelled';
  p.write('results/results.json', JSON.stringify(report));
  t.is((await p.kit(['merge', 'results', '--out', 'merged'])).exitCode, 2);
});
