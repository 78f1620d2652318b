import test from 'ava';
import { execa } from 'execa';
import { symlinkSync } from 'node:fs';
import { hosted, refused, returning, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const idsOf = async (p, args = [], options = {}) =>
  JSON.parse((await p.kit(['list', '--json', ...X64, ...args], options)).stdout).map(
    (one) => one.case,
  );

test.serial('files with odd names, a byte-order mark or CRLF run like any other', async (t) => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const p = project(t, {
    'cases/é t (1).c': windows('// kit: exit 3\nint test_main(void) { return 3; }\n'),
    'cases/LOUD.C': hosted('int class = puts("a\\nb"); return class < 0;'),
    'cases/loud.c.EXPECTED': windows('a\nother\n'),
    'cases/text.c': hosted('puts("a\\nb");'),
    'cases/text.expected': windows('a\nb\n'),
    "cases/$(touch x) 'q'.c": returning(42),
    '-o.c': returning(42),
    '@flags.c': returning(42),
  });
  const { results } = await p.test(['.', ...X64]);
  t.deepEqual(verdicts(results), {
    'é t (1)': 'pass',
    LOUD: 'fail: output differs from expected',
    text: 'pass',
    "$(touch x) 'q'": 'pass',
    '-o': 'pass',
    '@flags': 'pass',
  });
});

test("ids start at the config's folder, and extra sources are not cases", async (t) => {
  const p = project(t, {
    'kit-rt.json': '{ "cases": "suite", "sources": "suite/lib.c" }',
    'suite/a/same.c': '// kit[rv64]: sources ../peer.c',
    'suite/b/same.c': '// kit: tags slow',
    'suite/peer.c': '',
    'suite/lib.c': '',
    'suite/.hidden.c': '',
  });
  symlinkSync('..', p.path('suite/a/loop'));
  const both = ['suite/a/same', 'suite/b/same'];
  t.deepEqual(await idsOf(p), both);
  t.deepEqual(await idsOf(p, ['same.c', '.'], { cwd: p.path('suite/b') }), [both[1]]);
  t.deepEqual(await idsOf(p, ['--filter', 'same$', '--exclude', '/b/']), [both[0]]);
  t.deepEqual(await idsOf(p, ['--tag', 'slow']), [both[1]]);
  t.deepEqual(await idsOf(p, ['--tag', 'a']), [both[0]]);
});

test('with no cases of its own, a folder gets the bundled suite', async (t) => {
  t.true((await idsOf(project(t))).includes('cases/backtrace/backtrace_capture'));
});

test('an empty or doubtful selection is refused', async (t) => {
  const p = project(t, {
    'cases/a.c': '',
    'empty/notes.txt': '',
    'twins/a.c': '',
    'twins/a.cpp': '',
    'bad/a.c': '\n// kit: skipp',
  });
  symlinkSync('nowhere', p.path('gone.c'));
  const refusals = [
    [['empty'], /no cases in empty/],
    [['missing.c'], /no file or folder missing.c/],
    [['empty/notes.txt'], /is not a case/],
    [['.'], /gone.c does not lead to a file/],
    [['--filter', 'zzz'], /no case selected/],
    [['--tag', 'zzz'], /none has the tag zzz/],
    [['twins'], /twins\/a.c and twins\/a.cpp have the same id/],
    [['bad'], /bad\/a.c:2: unknown directive "skipp". Did you mean "skip"/],
  ];
  for (const [args, pattern] of refusals) refused(t, await p.kit(['test', ...args]), pattern);
});

test('no case goes missing behind an odd folder name, a second link or a pipe', async (t) => {
  const p = project(t, {
    'back\\slash/sub/a.c': '',
    'cases/new\nline/a.c': '',
    'cases/real/a.c': '',
  });
  p.link('cases/one', 'real');
  p.link('cases/two', 'real');
  t.deepEqual(await idsOf(p, ['back\\slash']), ['back\\slash/sub/a']);
  t.deepEqual(await idsOf(p), ['cases/new\nline/a', 'cases/one/a', 'cases/real/a', 'cases/two/a']);
  await execa('mkfifo', [p.path('cases/pipe.c')]);
  refused(t, await p.kit(['list']), /pipe\.c does not lead to a file/);
});
