import test from 'ava';
import { resolveSettings } from '../../runner/config/resolve.ts';
import { UserError } from '../../runner/model/errors.ts';
import { project } from '../helpers/project.js';

const namesOf = ({ tuples }) => tuples.map((tuple) => tuple.name);

test('with no flags and no config, the defaults apply', (t) => {
  const settings = resolveSettings({ cwd: project(t).root });
  t.deepEqual(namesOf(settings), ['aa64', 'x64', 'rv64']);
  t.like(settings, { opts: ['0'], timeoutMs: 10_000, maxFrames: 64, hosted: false });
});

test('aliases, in any letter case, name each tuple once', (t) => {
  const { root } = project(t);
  const tuples = ['RISCV64,arm64', 'AArch64', 'amd64, x86_64'];
  t.deepEqual(namesOf(resolveSettings({ cwd: root, tuples })), ['rv64', 'aa64', 'x64']);
  t.is(resolveSettings({ cwd: root, tuples: 'ALL' }).tuples.length, 14);
});

test('flags win over the config, and each has paths from its own folder', (t) => {
  const config = `\ufeff{\r
    // A comment, and a trailing comma.\r
    "tuples": ["rv64"], "opt": [0, "O2"], "timeout": 5, "hosted": true, "out": "reports",\r
    "cflags": "-DA='1 2' -Ishared", "include": "shared",\r
  }`;
  const p = project(t, { 'kit-rt.json': config, 'shared/a.h': '', 'sub/inc/b.h': '' });
  const cwd = p.path('sub');
  t.like(resolveSettings({ cwd }), {
    root: p.root,
    opts: ['0', '2'],
    timeoutMs: 5000,
    hosted: true,
    out: p.path('reports'),
  });
  const settings = resolveSettings({
    cwd,
    tuples: 'x64',
    opt: 's',
    hosted: false,
    include: 'inc',
    cflags: '-include inc/b.h',
  });
  t.deepEqual(namesOf(settings), ['x64']);
  t.like(settings, { opts: ['s'], hosted: false });
  t.deepEqual(settings.cflags, [
    '-Isub/inc',
    '-Ishared',
    '-DA=1 2',
    '-Ishared',
    '-include',
    'sub/inc/b.h',
  ]);
});

test('a wrong config is refused with its key or line', (t) => {
  const own = (entry) => JSON.stringify({ toolchains: { mine: { extends: 'x64', ...entry } } });
  const mistakes = [
    ['', /kit-rt.json:1: not valid JSON/],
    ['{\n"opt": 0\n"jobs": 1}', /kit-rt.json:3: not valid JSON: comma expected/],
    ['[]', /must be an object/],
    ['{"shard": "1/2"}', /unknown key "shard". .* give it as --shard\./],
    ['{"tuple": "x64"}', /unknown key "tuple". Did you mean "tuples"/],
    ['{"hosted": "yes"}', /"hosted" must be true or false, not "yes"/],
    ['{"tuples": []}', /"tuples": it is empty/],
    ['{"tuples": "rv46"}', /"tuples": unknown tuple "rv46"/],
    ['{"timeout": "soon"}', /"timeout": "soon" is not a time/],
    ['{"jobs": 0}', /"jobs": "0" is not a whole number from 1/],
    ['{"sources": "gone.c"}', /"sources": there is no file gone.c/],
    ['{"toolchains": {"mine": {}}}', /"toolchains.mine.extends" is missing/],
    ['{"toolchains": {"arm64": {"extends": "aa64"}}}', /"toolchains.arm64": that name is taken/],
    [own({ extends: 'x46' }), /"toolchains.mine.extends": unknown tuple/],
    [own({ compiler: 'cc' }), /unknown key "toolchains.mine.compiler". Did you mean "compile"/],
    [own({ compile: 'cc {input}' }), /"toolchains.mine.compile": the command lacks \{output\}/],
    [
      own({ link: 'ld {input} {output}' }),
      /"toolchains.mine.link": unknown placeholder \{input\}. Did you mean "\{inputs\}"/,
    ],
    [own({ sysroot: 'gone' }), /"toolchains.mine.sysroot": there is no folder gone/],
  ];
  for (const [config, message] of mistakes) {
    const { root } = project(t, { 'kit-rt.json': config });
    t.throws(() => resolveSettings({ cwd: root }), { instanceOf: UserError, message }, config);
  }
});

test('a wrong flag is refused by name', (t) => {
  const { root } = project(t);
  const mistakes = [
    [{ opt: '4' }, /--opt: "4" is not an optimization level/],
    [{ shard: '3/2' }, /--shard: "3" is not a whole number from 1 to 2/],
    [{ filter: '(' }, /--filter: Invalid regular expression/],
    [{ include: 'gone' }, /-I: there is no folder gone/],
    [{ maxFrames: 'many' }, /--max-frames: /],
    [{ changed: true, cache: false }, /--changed needs the cache/],
  ];
  for (const [options, message] of mistakes) {
    t.throws(() => resolveSettings({ cwd: root, ...options }), {
      instanceOf: UserError,
      message,
    });
  }
});
