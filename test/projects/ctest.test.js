import test from 'ava';
import { execa } from 'execa';
import { actorTest, byId, cmakeProject } from '../helpers/build-systems.js';
import { project } from '../helpers/project.js';

const MEANINGS = [
  actorTest('plain', ''),
  actorTest('fails', 'exit 3'),
  actorTest('locale', 'locale'),
  actorTest('exit_77', 'exit 77'),
  actorTest(
    'arguments',
    'say "a b" say "" say "$x\\"é"',
    'PASS_REGULAR_EXPRESSION "^a b\\n\\n.x\\"é\\n$"',
  ),
  actorTest('folder', 'need actor.c', 'WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}'),
  actorTest('usual_folder', 'need CMakeCache.txt'),
  actorTest('no_folder', '', 'WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}/CMakeLists.txt/none'),
  actorTest(
    'environment',
    'env A env GIVEN env GONE env KEPT env B',
    `ENVIRONMENT "A=1=2;B=b" PASS_REGULAR_EXPRESSION "^1=2\\nx:given:y\\nunset\\nkept\\nb\\n$"
     ENVIRONMENT_MODIFICATION "GIVEN=path_list_prepend:x;GIVEN=path_list_append:y;GONE=unset:;B=set:c;B=reset:"`,
  ),
  actorTest('slow', 'spin', 'TIMEOUT 0.5'),
  actorTest('will_fail', 'exit 1', 'WILL_FAIL TRUE'),
  actorTest('will_fail_passes', '', 'WILL_FAIL TRUE'),
  actorTest('will_fail_crashes', 'crash', 'WILL_FAIL TRUE'),
  actorTest('will_fail_by_pattern', 'say bad', 'WILL_FAIL TRUE FAIL_REGULAR_EXPRESSION bad'),
  actorTest('skip_code', 'exit 4', 'SKIP_RETURN_CODE 4'),
  actorTest('skip_pattern', 'say later exit 1', 'SKIP_REGULAR_EXPRESSION "never;lat.r"'),
  actorTest('pass_pattern', 'warn fine exit 1', 'PASS_REGULAR_EXPRESSION "good;fine"'),
  actorTest('pass_pattern_missed', 'say poor', 'PASS_REGULAR_EXPRESSION fine'),
  actorTest('pass_pattern_crashes', 'say fine crash', 'PASS_REGULAR_EXPRESSION fine'),
  actorTest('both_streams', 'say a warn b say c', 'PASS_REGULAR_EXPRESSION "a.b.c"'),
  actorTest(
    'fail_pattern',
    'shell "seq 90000" say oops shell "seq 90000"',
    'FAIL_REGULAR_EXPRESSION oops',
  ),
  actorTest('late_output', 'shell "(sleep 0.1; echo oops) &"', 'FAIL_REGULAR_EXPRESSION oops'),
  actorTest(
    'late_setup',
    'shell "(sleep 0.1; echo oops) &"',
    'FAIL_REGULAR_EXPRESSION oops FIXTURES_SETUP x',
  ),
  actorTest('after_late_setup', '', 'FIXTURES_REQUIRED x'),
  actorTest('holds_output', 'shell "sleep 2 &"', 'TIMEOUT 0.5'),
  actorTest(
    'qemu_variable',
    'env QEMU_VERSION',
    'ENVIRONMENT QEMU_VERSION=8 PASS_REGULAR_EXPRESSION ^8',
  ),
  actorTest('disabled', 'exit 1', 'DISABLED TRUE'),
  actorTest('required', '', 'REQUIRED_FILES nothing.txt'),
  actorTest('reads', 'need written', 'DEPENDS writes'),
  actorTest('writes', 'write written'),
  actorTest('cheap', 'need dear.txt'),
  actorTest('dear', 'write dear.txt', 'COST 10'),
  actorTest('tidies', 'need used', 'FIXTURES_CLEANUP good'),
  actorTest('uses', 'need ready write used', 'FIXTURES_REQUIRED good'),
  actorTest('prepares', 'write ready', 'FIXTURES_SETUP good'),
  actorTest('bad_setup', 'exit 1', 'FIXTURES_SETUP bad'),
  actorTest('never_ready', '', 'FIXTURES_REQUIRED bad WILL_FAIL TRUE'),
  actorTest('bad_cleanup', '', 'FIXTURES_CLEANUP bad'),
  actorTest('skipped_setup', 'exit 4', 'FIXTURES_SETUP maybe SKIP_RETURN_CODE 4'),
  actorTest('after_skipped_setup', '', 'FIXTURES_REQUIRED maybe'),
  'add_test(NAME missing COMMAND no-such-program)\nset_tests_properties(missing PROPERTIES WILL_FAIL TRUE)\n',
  `add_test(NAME copies COMMAND \${CMAKE_COMMAND} -E copy $<TARGET_FILE:actor> later)
   add_test(NAME made_by_a_test COMMAND \${CMAKE_BINARY_DIR}/later exit 4)
   set_tests_properties(made_by_a_test PROPERTIES DEPENDS copies SKIP_RETURN_CODE 4)\n`,
  'if(NOT CMAKE_CROSSCOMPILING)\nadd_test(NAME only_native COMMAND actor exit 1)\nendif()\n',
].join('');

const CTEST_WORDS = {
  Passed: 'pass',
  Skipped: 'skip',
  'Not Run (Disabled)': 'skip',
  Timeout: 'timeout',
  Exception: 'crash',
};

test('every test gets the verdict that ctest gives it on the host', async (t) => {
  const p = project(t, cmakeProject(MEANINGS));
  const env = { GIVEN: 'given', GONE: 'gone', KEPT: 'kept', LANG: 'C.UTF-8' };
  await execa('cmake', ['-S', p.root, '-B', p.tmp + '/host', '-G', 'Ninja']);
  await execa('ninja', ['-C', p.tmp + '/host']);
  const { stdout } = await execa('ctest', { cwd: p.tmp + '/host', env, reject: false });
  const lines = stdout.matchAll(/Test +#\d+: (\w+) \.+[ *]+(Not Run \(Disabled\)|\w+)/g);
  const expected = Object.fromEntries(
    Array.from(lines, ([, name, word]) => [name, CTEST_WORDS[word] ?? 'fail']),
  );
  t.is(Object.keys(expected).length, MEANINGS.match(/add_test/g).length);

  const { results, exitCode } = await p.test(['--cmake', '.', '--tuple', 's390x'], { env });
  t.deepEqual(byId(results), expected);
  t.is(exitCode, 1);
  t.like(byId(results, 'message'), {
    fails: 'exit 3',
    never_ready: 'not run: bad_setup, which sets up its fixture, did not pass',
    fail_pattern: 'output matches FAIL_REGULAR_EXPRESSION oops',
  });
  t.is(byId(results, 'message').slow, 'timed out after 500ms');
  t.regex(byId(results, 'hint').slow, /--timeout-factor/);
});

test('a property that kit-rt cannot honour is an error that names it', async (t) => {
  const p = project(
    t,
    cmakeProject(
      actorTest('late', '', 'TIMEOUT_AFTER_MATCH "1;go"') +
        actorTest('broken', '', 'FAIL_REGULAR_EXPRESSION "(a"') +
        'set(DART_TESTING_TIMEOUT 2 CACHE STRING "")\ninclude(CTest)\nstring(ASCII 233 latin)\n' +
        actorTest('bytes', 'say ${latin}') +
        actorTest('endless', 'shell "sleep 9"') +
        actorTest('fine', ''),
    ),
  );
  const { results, exitCode } = await p.test(['--cmake', '.', '--tuple', 'arm']);
  t.is(exitCode, 2);
  t.deepEqual(byId(results), {
    late: 'error',
    broken: 'error',
    bytes: 'error',
    endless: 'timeout',
    fine: 'pass',
  });
  t.regex(byId(results, 'message').late, /TIMEOUT_AFTER_MATCH.*--exclude/);
  t.is(
    (await p.test(['--cmake', '.', '--tuple', 'arm', '--exclude', 'late|broken|bytes|endless']))
      .exitCode,
    0,
  );
});

test('tests that share a lock, a file among the sources or a server do not disturb each other', async (t) => {
  const inSources = 'hold ${CMAKE_SOURCE_DIR}/taken';
  const body = [
    ...['a', 'b'].map((name) => actorTest(`locked_${name}`, inSources, 'RESOURCE_LOCK file')),
    actorTest('serial', inSources, 'RUN_SERIAL TRUE'),
    actorTest('wide', inSources, 'PROCESSORS 4'),
    // Each of these two ends only if the other runs at the same time.
    actorTest('meets_a', 'write a shell "until [ -e b ]; do sleep 0.02; done"', 'TIMEOUT 20'),
    actorTest('meets_b', 'write b shell "until [ -e a ]; do sleep 0.02; done"', 'TIMEOUT 20'),
    `add_test(NAME serves COMMAND sh -c "sleep 100 >/dev/null 2>&1 & echo $! >\${CMAKE_SOURCE_DIR}/pid; echo up")
     set_tests_properties(serves PROPERTIES FIXTURES_SETUP server PASS_REGULAR_EXPRESSION "^up\\n$")\n`,
    actorTest(
      'client',
      'shell "xargs kill -0 <${CMAKE_SOURCE_DIR}/pid"',
      'FIXTURES_REQUIRED server',
    ),
  ];
  const p = project(t, cmakeProject(body.join('')));
  const { results, all } = await p.test(['--cmake', '.', '--tuple', 'arm,aa64', '-j', '4']);
  t.deepEqual(
    results.map(({ status }) => status),
    Array(16).fill('pass'),
    all,
  );
  t.throws(() => process.kill(Number(p.read('pid')), 0), { code: 'ESRCH' });
});
