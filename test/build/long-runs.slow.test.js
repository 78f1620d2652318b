// Link servers and spare folders come into play only after the first few tests of a run.
import test from 'ava';
import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { LINKS_WITHOUT_SERVER } from '../../runner/build/driver/direct-link.ts';
import { hosted, returning, X64 } from '../helpers/cases.js';
import { CLANGS } from '../helpers/tools.js';
import { project } from '../helpers/project.js';

const SEED = Number(process.env.KIT_RT_TEST_SEED ?? 42);

const HEADS = {
  fine: '',
  undefinedSymbol: 'int gone(void); int (*volatile kept)(void) = gone;',
  linkerWarning: `__asm__(".section .gnu.warning.shared,\\"\\"\\n.asciz \\"look\\"\\n.text");`,
  smallData:
    'int small = 1; static volatile short other = 2; int get(void) { return small + other; }',
  backEndError: 'void bogus(void) { __asm__ volatile("bogus_insn"); }',
};

const anyCase = fc.record({
  name: fc.string({ unit: fc.constantFrom(...'ab \t"\'\\é$#@'), maxLength: 4 }),
  head: fc.constantFrom(...Object.keys(HEADS), ...Array(6).fill('fine')),
  code: fc.constantFrom(42, 42, 7),
});

const TARGETS = {
  'GNU ld': ['--tuple', 'rv64'],
  'the -mllvm options of MIPS': ['--tuple', 'mips', '--opt', '2'],
  'the oldest clang': ['--tuple', 'aa64', '--cc', CLANGS[0]],
  'static glibc': ['--tuple', 'aa64', '--hosted', '--cflags=-Dtest_main=main'],
};

for (const [index, [name, args]] of Object.entries(TARGETS).entries()) {
  test.serial(`a long run gives what --plain does, with ${name}`, async (t) => {
    const cases = fc.sample(anyCase, { seed: SEED + index, numRuns: 2 * LINKS_WITHOUT_SERVER });
    const p = project(t, { 'shared.c': 'int shared(void) { return 0; }' });
    for (const [at, { name, head, code }] of cases.entries())
      p.write(
        `cases/${at}${name}x.c`,
        returning(`${code} + shared()`, `int shared(void);${HEADS[head]}`),
      );
    const resultsOf = async (...more) =>
      (await p.test([...args, '--sources', 'shared.c', ...more])).results.map((one) => ({
        ...one,
        durationMs: 0,
        rerun: undefined,
      }));
    const plain = await resultsOf('--plain', '--no-cache');
    t.true(plain.filter(({ binaryHash }) => binaryHash).length > LINKS_WITHOUT_SERVER + 2);
    t.deepEqual(await resultsOf(), plain);
    t.deepEqual(await resultsOf(), plain);
  });
}

test.serial('later links start no linker', async (t) => {
  const p = project(t, { 'logs/empty': '' });
  const count = LINKS_WITHOUT_SERVER + 12;
  for (let at = 0; at < count; at++) p.write(`cases/${at}.c`, returning(42));
  const env = { LD_DEBUG: 'files', LD_DEBUG_OUTPUT: p.path('logs/log') };
  t.is((await p.test(['--tuple', 'aa64be', '-j', '1'], { env })).exitCode, 0);
  const logs = readdirSync(p.path('logs')).map((name) => p.read(`logs/${name}`));
  const starts = logs.filter((log) => /initialize program: \S*lld/.test(log)).length;
  t.true(starts >= LINKS_WITHOUT_SERVER && starts < count - 6, `${starts} starts`);
});

const DEEDS = [
  '',
  'fclose(fopen("left", "w"));',
  'fclose(fopen("../left", "w"));',
  'mkdir("../folder", 0700);',
  'chmod(".", 0500);',
  'chmod("..", 0711);',
  'setxattr(".", "user.left", "1", 1, 0);',
  'rmdir(getcwd(0, 0));',
  'fputs("spoilt", fopen(argv[0], "a"));',
];

const CHECK_THEN_ACT = `struct stat here, above;
stat(".", &here), stat("..", &above);
if (!access("left", F_OK) || !access("../left", F_OK) || !access("../folder", F_OK)) return 1;
if ((here.st_mode & 0777) != 0755 || (above.st_mode & 0777) != 0755) return 2;
if (getxattr(".", "user.left", 0, 0) >= 0) return 3;
switch (atoi(argv[1])) {
${DEEDS.map((deed, at) => `case ${at}: ${deed} break;`).join('\n')}
}`;

test.serial('no case finds what an earlier one did to its folder', async (t) => {
  process.umask(0o022);
  const deeds = fc.sample(fc.oneof(fc.constant(0), fc.nat(DEEDS.length - 1)), {
    seed: SEED,
    numRuns: 90,
  });
  const programs = deeds.map((deed, at) => ({ name: `p${at}`, sources: 'a.c', args: `${deed}` }));
  const p = project(t, {
    'a.c': hosted(CHECK_THEN_ACT, '#include <sys/stat.h>\n#include <sys/xattr.h>'),
    'kit-rt.json': JSON.stringify({ programs }),
  });
  await p.test([...X64, '--filter', '^p0$']);
  const { results } = await p.test([...X64, '-j', '1']);
  t.deepEqual(new Set(results.map(({ status }) => status)), new Set(['pass']));
  t.is(results.length, programs.length);
});
