// Variants that work side by side must give what they give with -j 1.
import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { cmakeLists } from '../helpers/build-systems.js';
import { until } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const allowsNamespaces =
  (await execa('unshare', ['-Urnm', 'mount', '--bind', '/tmp', '/tmp'], { reject: false }))
    .exitCode === 0;

const SEED = Number(process.env.KIT_RT_TEST_SEED ?? 42);
const ROUNDS = Number(process.env.KIT_RT_TEST_EDITS ?? 5);
const TUPLES = ['x64', 'arm', 's390x'];
const TESTS = 4;
const ALL_AT_ONCE = ['--cmake', 'source', '--tuple', TUPLES.join(), '-j3', '--cache-dir', 'cache'];

/** Each deed prints what it finds, and fails if it meets another variant. */
const DEEDS = {
  nothing: 'rest();',
  randomName:
    'char name[] = "/tmp/kit-overlap-XXXXXX"; close(mkstemp(name)); rest(); return unlink(name);',
  countInTree: 'count("tally");',
  countInSources: 'count(SOURCE "/tally");',
  countInTmp: 'count(TMP "/tally");',
  readSources: 'rest(); show(SOURCE "/tally");',
  readTmp: 'rest(); show(TMP "/tally");',
  holdInSources: 'return hold(SOURCE "/held");',
  holdInTmp: 'return hold(TMP "/held");',
  holdThroughLink: 'symlink(TMP, "link"); return hold("link/held");',
  scribbleInTmp: 'return scribble(TMP "/scribbled");',
  scribbleInSources: 'return scribble(SOURCE "/scribbled");',
  lockSource: 'if (flock(open(SOURCE "/deeds.c", O_RDONLY), LOCK_EX | LOCK_NB)) return 1; rest();',
  serve: 'return serve(PORT);',
  serveAnywhere: 'return serve(0);',
  callHost: 'return call(socket(AF_INET, SOCK_STREAM, 0), HOST_PORT);',
  takeHostsPort: 'return serve(HOST_PORT);',
  linkAcross:
    'return hold(SOURCE "/held") || !fopen("made", "w") || printf("%d", link("made", SOURCE "/held")) < 0 || (unlink(SOURCE "/held"), 0);',
  askFolder:
    'struct stat facts; hold(SOURCE "/held"); stat(SOURCE "/inner", &facts); printf("%d", (int)facts.st_nlink); mkdir(SOURCE "/inner/made", 0777);',
  listInterfaces: 'return hold(SOURCE "/held") || system("grep -c : /proc/net/dev");',
  askGit: 'return hold(SOURCE "/held") || system("cd " SOURCE "; git diff-files --name-only");',
  takeHeldLock:
    'hold(SOURCE "/held"); printf("%d", flock(open(SOURCE "/locked", O_RDONLY), LOCK_EX | LOCK_NB));',
  listTmp: 'rest(); return system("ls " TMP " | grep -c \'held\\\\|tally\'") < 0;',
};
const NAMES = Object.keys(DEEDS);

const PROGRAM = `#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
static void rest(void) { usleep(60000); }
static void show(const char *name) {
  char text[999] = "absent";
  FILE *file = fopen(name, "r");
  if (file) text[fread(text, 1, sizeof text - 1, file)] = 0;
  puts(text);
}
static void count(const char *name) {
  show(name);
  FILE *file = fopen(name, "a");
  fputs(getenv("HOSTTYPE"), file), fclose(file);
}
static int hold(const char *name) {
  if (!access(name, F_OK) || !fopen(name, "wx")) return 1;
  rest();
  return unlink(name);
}
static int scribble(const char *name) {
  FILE *file = fopen(name, "w");
  fputs(getenv("HOSTTYPE"), file), fclose(file);
  rest(), show(name);
  return 0;
}
static struct sockaddr_in address;
static struct sockaddr *local(int port) {
  address = (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  return (struct sockaddr *)&address;
}
static int call(int client, int port) { return connect(client, local(port), sizeof address) != 0; }
static int serve(int port) {
  int server = socket(AF_INET, SOCK_STREAM, 0), on = 1;
  socklen_t size = sizeof address;
  setsockopt(server, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  if (bind(server, local(port), size) || listen(server, 1)) return 1;
  rest();
  getsockname(server, (struct sockaddr *)&address, &size);
  return call(socket(AF_INET, SOCK_STREAM, 0), ntohs(address.sin_port)) || accept(server, 0, 0) < 0;
}
int main(int argc, char **argv) {
  char name[99], deeds[${TESTS}];
  sprintf(name, "%s/%s", PLANS, getenv("HOSTTYPE"));
  fread(deeds, 1, sizeof deeds, fopen(name, "r"));
  switch (deeds[atoi(argv[1])]) {
${Object.values(DEEDS)
  .map((deed, index) => `  case ${index}: { ${deed} break; }`)
  .join('\n')}
  }
}`;

async function listening(t) {
  const server = createServer((socket) => socket.destroy());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.teardown(() => server.close());
  return server;
}

/** What a run gives, and what it leaves in the folders that the variants share. */
async function outcomeOf(p, jobs, ...more) {
  const folders = [p.path('source'), p.tmp];
  const before = folders.map((folder) => readdirSync(folder));
  const { exitCode, results } = await p.test([
    '--cmake',
    'source',
    '--tuple',
    TUPLES.join(),
    '-j',
    jobs,
    ...more,
  ]);
  const left = folders.flatMap((folder, at) =>
    readdirSync(folder)
      .filter((name) => !before[at].includes(name))
      .map((name) => `${folder}/${name}`),
  );
  const contents = left.map(
    (file) => `${file}: ${p.read(file.replace(p.root, '.').replace(p.tmp, '../tmp'))}`,
  );
  for (const file of [...left, p.path('source/inner/made')])
    rmSync(file, { recursive: true, force: true });
  return {
    exitCode,
    contents,
    results: results.map((one) => [one.tuple, one.case, one.status, one.stdout]),
  };
}

test('tests that share files and ports give what they give in turn', async (t) => {
  const [host, spare] = [await listening(t), await listening(t)];
  const ports = `PORT=${spare.address().port} HOST_PORT=${host.address().port}`;
  spare.close();
  const p = project(t, { 'source/deeds.c': PROGRAM, 'source/inner/kept': '', 'source/locked': '' });
  await execa('sh', ['-c', 'git init -q && git add deeds.c'], { cwd: p.path('source') });
  const locker = execa('flock', ['-F', p.path('source/locked'), 'sleep', '3600'], {
    reject: false,
  });
  t.teardown(() => locker.kill());
  p.write(
    'source/CMakeLists.txt',
    cmakeLists(`add_executable(deeds deeds.c)
target_compile_definitions(deeds PRIVATE ${ports} SOURCE="${p.path('source')}" TMP="${p.tmp}" PLANS="${p.path('plans')}")
foreach(at RANGE ${TESTS - 1})
  add_test(NAME t\${at} COMMAND deeds \${at})
  # Each waits for the one before, so that only the variants can meet.
  math(EXPR before "\${at} - 1")
  set_tests_properties(t\${at} PROPERTIES DEPENDS t\${before})
endforeach()`),
  );
  const plan = fc.array(fc.constantFrom('nothing', 'randomName', 'countInTree', ...NAMES), {
    minLength: TESTS,
    maxLength: TESTS,
  });
  const alike = NAMES.map((name) =>
    TUPLES.map(() => ['countInTree', name, 'countInTree', 'nothing']),
  );
  const mixed = fc.sample(fc.tuple(...TUPLES.map(() => plan)), { seed: SEED, numRuns: ROUNDS });
  for (const plans of [...alike, ...mixed]) {
    for (const [at, processor] of ['x86_64', 'armv7l', 's390x'].entries())
      p.write(`plans/${processor}`, Buffer.from(plans[at].map((name) => NAMES.indexOf(name))));
    const plain = await outcomeOf(p, '1');
    const mustFail = plans.flat().map((name) => (name === 'takeHostsPort' ? 'fail' : 'pass'));
    t.deepEqual(
      plain.results.map(([, , status]) => status).toSorted(),
      mustFail.toSorted(),
      plans.join(' | '),
    );
    t.deepEqual(await outcomeOf(p, '3'), plain, plans.join(' | '));
  }
});

const BUILDS = {
  'a header among the sources':
    'file(WRITE ${CMAKE_SOURCE_DIR}/made.h "#define MADE \\"$ENV{HOSTTYPE}\\"")',
  'a file under a fixed name in the temporary folder': `execute_process(COMMAND sh -c [[
    echo "#define MADE \\"$HOSTTYPE\\"" > $TMPDIR/fixed; sleep 1; mv $TMPDIR/fixed made.h]] WORKING_DIRECTORY \${CMAKE_BINARY_DIR})`,
  'a log that each later variant reads': `add_custom_command(OUTPUT made.h VERBATIM COMMAND sh -c
    [[echo "#define MADE \\"$(cat "$0" | xargs)\\"" > made.h; sleep 1; echo $HOSTTYPE >> "$0"]] \${CMAKE_SOURCE_DIR}/log.txt)
    add_custom_target(header DEPENDS made.h)
    add_dependencies(show header)`,
};

for (const [what, commands] of Object.entries(BUILDS))
  test(`builds that write ${what} give what they give in turn`, async (t) => {
    const p = project(t, {
      'source/show.c': '#include <stdio.h>\n#include "made.h"\nint main(void) { puts(MADE); }',
      'source/CMakeLists.txt': cmakeLists(`add_executable(show show.c)
target_include_directories(show PRIVATE \${CMAKE_BINARY_DIR})
add_test(NAME show COMMAND show)
${commands}`),
    });
    const plain = await outcomeOf(p, '1', '--no-cache');
    t.is(plain.exitCode, 0);
    t.is(new Set(plain.results.map((result) => result.at(-1))).size, TUPLES.length);
    rmSync(p.env.XDG_DATA_HOME, { recursive: true, force: true });
    t.deepEqual(await outcomeOf(p, '3', '--no-cache'), plain);
  });

/** Gives the path of this file in each build tree that has it. */
function treesWith(p, file) {
  const entries = p.path('cache/kit-rt-v1');
  const names = existsSync(entries) ? readdirSync(entries) : [];
  return names.map((name) => `${entries}/${name}/build/${file}`).filter(existsSync);
}

test('variants that share nothing configure, build and test at the same time', async (t) => {
  const p = project(t);
  // Each step waits for a file that this test writes once it has seen all three variants there.
  const waitAt = (step) => `sh ${p.path('wait.sh')} ${step}`;
  p.write('wait.sh', `: > "at-$1"; rm $(mktemp); until [ -e ${p.root}/$1 ]; do sleep 0.1; done`);
  p.write(
    'source/CMakeLists.txt',
    cmakeLists(`execute_process(COMMAND ${waitAt('configure')} WORKING_DIRECTORY \${CMAKE_BINARY_DIR})
add_custom_target(slow ALL COMMAND ${waitAt('build')})
add_test(NAME slow COMMAND ${waitAt('test')})`),
  );
  const run = p.test(ALL_AT_ONCE);
  for (const step of ['configure', 'build', 'test']) {
    await until(
      () => treesWith(p, `at-${step}`).length === TUPLES.length,
      `all variants to ${step}`,
    );
    p.write(step, '');
  }
  t.is((await run).exitCode, 0);
});

test('tests that want one port and the same files overlap wherever namespaces are allowed', async (t) => {
  const spare = await listening(t);
  const { port } = spare.address();
  spare.close();
  const p = project(t);
  const main = `int main(void) {
  if (scribble(SOURCE "/scribbled") || hold(TMP "/held") || hold(SOURCE "/held") || serve(PORT)) return 1;
  fclose(fopen("arrived", "a"));
  while (access("${p.path('enough')}", F_OK)) rest();
}`;
  p.write(
    'source/deeds.c',
    PROGRAM.replace(/int main[^]*/, () => main),
  );
  p.write(
    'source/CMakeLists.txt',
    cmakeLists(`add_executable(deeds deeds.c)
target_compile_definitions(deeds PRIVATE PORT=${port} SOURCE="${p.path('source')}" TMP="${p.tmp}")
add_test(NAME deeds COMMAND deeds)`),
  );
  const run = p.test(ALL_AT_ONCE);
  const atOnce = allowsNamespaces ? TUPLES.length : 1;
  await until(() => treesWith(p, 'arrived').length === atOnce, 'the variants to arrive');
  const arrivals = treesWith(p, 'arrived').map((file) => [file, statSync(file).ctimeMs]);
  p.write('enough', '');
  const { results } = await run;
  t.deepEqual(
    results.map(({ stdout }) => stdout),
    ['x86_64\n', 'armv7l\n', 's390x\n'],
  );
  t.is(p.read('source/scribbled'), 's390x');
  t.deepEqual(readdirSync(p.tmp), []);
  // None of them has had to run again.
  t.deepEqual(
    arrivals.map(([file]) => [file, statSync(file).ctimeMs]),
    arrivals,
  );
});

/** Gives the result on arm of a script that fails there, while x64 still runs, unless `isLucky` holds. */
async function resultBeside(t, isLucky, ...more) {
  const p = project(t, { 'source/input': '' });
  const wait = `until [ -e ${p.path('enough')} ]; do sleep 0.1; done`;
  p.write(
    'test.sh',
    `source=${p.path('source')} inode=${statSync(p.path('source/input')).ino}
    echo $HOSTTYPE > $source/shared
    if [ $HOSTTYPE = x86_64 ]; then ${allowsNamespaces ? wait : 'true'}; touch $source/left; exit; fi
    ${isLucky}; luck=$?; touch arrived; [ $luck = 0 ] && exit
    ${wait}; echo unlucky; exit 3`,
  );
  p.write('source/CMakeLists.txt', cmakeLists(`add_test(NAME it COMMAND sh ${p.path('test.sh')})`));
  const run = p.test([
    '--cmake',
    'source',
    '--tuple',
    'x64,arm',
    '-j2',
    '--cache-dir',
    'cache',
    ...more,
  ]);
  await until(() => treesWith(p, 'arrived').length > 0, 'the second variant to arrive');
  p.write('enough', '');
  return (await run).results.find(({ tuple }) => tuple === 'arm');
}

test('a flaky test gets no second chance by having run in an enclosure', async (t) => {
  const result = await resultBeside(t, '[ -e $source/../enough ]');
  t.like(result, { status: 'fail', exitCode: 3, stdout: 'unlucky\n' });
});

test('a slow test that fails in an enclosure is not excused by one pass outside it', async (t) => {
  const passesOnceOutside = '[ $(stat -c %i $source/input) = $inode ] && mkdir $source/once';
  const result = await resultBeside(t, `${passesOnceOutside} || ! sleep 1.1`);
  t.is(result.status, allowsNamespaces ? 'fail' : 'pass');
});

test('--retries and --repeat hold in an enclosure', async (t) => {
  t.like(await resultBeside(t, '[ -e $source/../enough ]', '--retries=1'), { status: 'flaky' });
  t.like(await resultBeside(t, '[ ! -e arrived ]', '--repeat=2'), { status: 'fail' });
});

test('a failure that an enclosure has caused does not count', async (t) => {
  for (const isLucky of ['[ $(stat -c %i $source/input) = $inode ]', '! mkdir $source/left'])
    t.like(await resultBeside(t, isLucky), { status: 'pass' }, isLucky);
});

/** A project whose build for arm waits until the file `enough` is there, and then runs `after`. */
function withSlowBuild(t, tests, after = 'true') {
  const p = project(t);
  p.write(
    'wait.sh',
    `[ $HOSTTYPE = x86_64 ] && exit; until [ -e ${p.path('enough')} ]; do sleep 0.1; done; ${after}`,
  );
  p.write(
    'source/CMakeLists.txt',
    cmakeLists(`add_custom_target(slow ALL COMMAND sh ${p.path('wait.sh')})\n${tests}`),
  );
  const start = (...more) =>
    p.kit([
      'test',
      '--cmake',
      'source',
      '--tuple',
      'x64,arm',
      '-j2',
      '--cache-dir',
      'cache',
      ...more,
    ]);
  return { p, start };
}

const ONCE_IN_TREE = 'add_test(NAME once COMMAND mkdir ran)\n';

test('a variant tests while another builds, and its tests run once', async (t) => {
  const { p, start } = withSlowBuild(t, ONCE_IN_TREE);
  const run = start();
  await until(() => treesWith(p, 'ran').length === 1, "the first variant's test");
  const [folder] = treesWith(p, 'ran');
  const madeAt = statSync(folder).ctimeMs;
  p.write('enough', '');
  t.is((await run).exitCode, 0);
  t.like(p.report().results, [
    { tuple: 'x64', status: 'pass' },
    { tuple: 'arm', status: 'pass' },
  ]);
  t.is(statSync(folder).ctimeMs, madeAt);
});

test('tests that ran beside a build run again if that then changes what they share', async (t) => {
  const absent = 'add_test(NAME absent COMMAND test ! -e ${CMAKE_SOURCE_DIR}/late)\n';
  const { p, start } = withSlowBuild(t, absent + ONCE_IN_TREE, ': > "$(dirname "$0")/source/late"');
  const run = start();
  await until(() => treesWith(p, 'ran').length === 1, "the first variant's tests");
  p.write('enough', '');
  t.is((await run).exitCode, 1);
  t.deepEqual(
    p.report().results.map(({ status }) => status),
    ['fail', 'pass', 'fail', 'pass'],
  );
});

test('a run that is stopped during a build leaves nothing of the tests that ran beside it', async (t) => {
  const { p, start } = withSlowBuild(
    t,
    `add_test(NAME litter COMMAND sh -c "mktemp; mkdir ran; sleep 600")`,
  );
  const run = start();
  await until(() => treesWith(p, 'ran').length === 1, "the first variant's test");
  run.kill('SIGINT');
  t.is((await run).exitCode, 130);
  t.deepEqual(readdirSync(p.tmp), []);
});

test('--fail-fast discards what later variants have done ahead of their turn', async (t) => {
  const p = project(t);
  p.write('t.sh', `: > ran.$HOSTTYPE; [ $HOSTTYPE != x86_64 ] || { sleep 2; exit 1; }`);
  p.write(
    'source/CMakeLists.txt',
    cmakeLists(
      `add_test(NAME t COMMAND sh ${p.path('t.sh')} WORKING_DIRECTORY ${p.path('source')})`,
    ),
  );
  const plain = await outcomeOf(p, '1', '--fail-fast');
  t.deepEqual(
    plain.results.map(([, , status]) => status),
    ['fail', 'cancelled', 'cancelled'],
  );
  t.deepEqual(await outcomeOf(p, '3', '--fail-fast'), plain);
});
