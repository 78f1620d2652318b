import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { byId, mesonProject } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';

const MEANINGS = `
changes = environment()
changes.append('GIVEN', 'y')
changes.prepend('GIVEN', 'x')
add_test_setup('usual', is_default: true, env: {'SETUP': 'on'}, exclude_suites: 'slow')
test('plain', actor)
test('fails', actor, args: ['exit', '3'])
test('skips', actor, args: ['exit', '77'], should_fail: true)
test('should_fail', actor, args: ['exit', '1'], should_fail: true)
test('should_fail_passes', actor, should_fail: true)
test('should_fail_crashes', actor, args: 'crash', should_fail: true)
test('hard_error', actor, args: ['exit', '99'], should_fail: true)
test('hangs', actor, args: 'spin', timeout: 1, should_fail: true)
test('folder', actor, args: ['need', 'actor.c'], workdir: meson.current_source_dir())
test('environment', actor, args: ['shell', 'test $GIVEN$SETUP = x:given:yon -a -n "$MALLOC_PERTURB_"'], env: changes)
test('second', actor, args: ['need', 'first'], is_parallel: false)
test('first', actor, args: ['write', 'first'], priority: 5)
test('excluded', actor, args: ['exit', '1'], suite: 'slow')
test('tap', actor, args: ['say', '1..2', 'say', 'ok 1', 'say', 'not ok 2'], protocol: 'tap')
test('tap_short', actor, args: ['say', '1..2', 'say', 'ok 1'], protocol: 'tap')
test('tap_todo', actor, args: ['say', '1..2', 'say', 'ok 1', 'say', 'not ok 2 # TODO'], protocol: 'tap')
test('tap_skips', actor, args: ['say', '1..0 # SKIP'], protocol: 'tap')
test('script', find_program('run.sh'), args: actor)
library = shared_library('answer', 'answer.c')
made = custom_target(output: 'made.txt', command: [actor, 'write', '@OUTPUT@'])
test('asserts', executable('asserts', 'asserts.c', link_with: library, build_by_default: false), depends: made)
`;

const FILES = {
  'answer.c': 'int answer(void) { return 41; }',
  'asserts.c': '#include <assert.h>\nint answer(void);\nint main(void) { assert(answer() == 42); }',
};

const MESON_WORDS = {
  OK: 'pass',
  SKIP: 'skip',
  TIMEOUT: 'timeout',
  EXPECTEDFAIL: 'xfail',
  UNEXPECTEDPASS: 'xpass',
};

test('every test gets the verdict that meson gives it on the host', async (t) => {
  const p = project(t, mesonProject(MEANINGS, FILES));
  p.write('run.sh', '#!/bin/sh\nexec "$1" exit 0\n', { mode: 0o755 });
  const env = { GIVEN: 'given' };
  const host = `${p.tmp}/host`;
  await execa('meson', ['setup', '-Db_ndebug=false', host, p.root]);
  await execa('meson', ['test', '-C', host], { env, reject: false });
  const log = readFileSync(`${host}/meson-logs/testlog.json`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const expected = Object.fromEntries(
    log.map(({ name, result }) => [name.split(/[ :]/).at(-1), MESON_WORDS[result] ?? 'fail']),
  );

  const { results } = await p.test(['--meson', '.', '--tuple', 'rv64'], { env });
  // Meson calls a crash a failure, and does not list a test that it excludes.
  t.is(expected.asserts, 'fail');
  t.deepEqual(byId(results), { ...expected, asserts: 'crash', excluded: 'skip' });
  t.deepEqual(byId(results, 'location').asserts, { file: 'asserts.c', line: 3 });

  const { stdout } = await p.kit(['list', '--meson', '.', '--tuple', 'rv64', '--tag', 'slow']);
  t.regex(stdout, /^excluded +rv64 +O0 +skip: .*$/);
});

test('a project with its tests off is told which option turns them on, and can then fail to build', async (t) => {
  const p = project(t, {
    'meson_options.txt': "option('tests', type: 'feature', value: 'disabled')",
    'meson.build': `project('demo', 'c')
      assert(not dependency('zlib', required: false).found(), 'found the zlib of the host')
      if get_option('tests').enabled()
        test('one', executable('one', 'one.c'))
      endif`,
    'one.c': 'int main(void) {\n  return missing;\n}\n',
  });
  const off = await p.kit(['test', '--meson', '.', '--tuple', 'arm']);
  t.is(off.exitCode, 2);
  t.regex(off.stderr, /no tests.*--define tests=enabled/);
  const { result } = await p.test(['--meson', '.', '--tuple', 'arm', '--define', 'tests=enabled']);
  t.like(result, { status: 'build-error', location: { file: 'one.c', line: 2 } });
  const misspelt = await p.test(['--meson', '.', '--tuple', 'arm', '--define', 'tset=enabled']);
  t.regex(misspelt.result.message, /Unknown option.*tset/);
});

test('an error in a project below the root names the real file', async (t) => {
  const p = project(t, { 'inner/meson.build': "project('inner')\nunheard_of()\n" });
  const { result } = await p.test(['--meson', 'inner', '--tuple', 'x64']);
  t.like(result, { status: 'build-error', location: { file: 'inner/meson.build', line: 2 } });
});
