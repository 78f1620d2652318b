// A case that runs in a series must give what it gives in a qemu of its own.
import test from 'ava';
import fc from 'fast-check';
import { readFileSync, rmSync } from 'node:fs';
import { unlessThrown } from '../../runner/model/errors.ts';
import { byName, hosted, processesNaming, returning, until } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

/** With the name in two halves, kit-rt cannot see that a case uses files, and puts it in a series. */
const HIDDEN = `#include <fcntl.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#define CALL(first, second) first##second`;

const PRINTS_ITS_FILE =
  'char name[999] = ""; CALL(readl, ink)("/proc/self/exe", name, 998); puts(strrchr(name, 47) + 1);';

const fillers = (make) =>
  Object.fromEntries(Array.from({ length: 24 }, (_, at) => [`cases/filler${at}.c`, make(at)]));

const withFillers = (t, cases) =>
  project(t, {
    ...fillers((at) => hosted(`return ${at} * 0;`)),
    ...Object.fromEntries(
      Object.entries(cases).map(([name, body]) => [`cases/${name}.c`, hosted(body, HIDDEN)]),
    ),
  });

/** Runs until a result shows that it ran in a series, which a busy machine may put off. */
async function warmUp(t, p, args) {
  for (let count = 0; count < 20; count++) {
    const run = await p.test(args);
    const isServed = ({ case: id, stdout }) => id !== 'cases/file' || stdout === 'series\n';
    if (run.results.every(isServed)) return run;
  }
  t.fail('no series was used');
}

const essence = ({ results }) =>
  results
    .filter((one) => one.case !== 'cases/file')
    .map(({ case: id, tuple, status, message, exitCode, signal, stdout, stderr }) => ({
      id,
      tuple,
      status,
      message,
      exitCode,
      signal,
      stdout,
      stderr,
    }));

const size = fc.oneof(fc.nat(99), fc.nat(5000), fc.nat(200_000));
const DEEDS = fc.oneof(
  size.map((n) => `for (int at = 0; at < ${n}; at++) putchar('a' + at % 26);`),
  size.map((n) => `{ static char text[${n + 1}]; memset(text, 69, ${n}); fputs(text, stderr); }`),
  size.map(
    (n) =>
      `{ static volatile char data[${n + 1}] = {7}, zeros[${n + 1}]; printf("%d %d", data[0]++, zeros[0]++ + zeros[${n}]++); }`,
  ),
  size.map((n) => `{ char *heap = calloc(${n + 1}, 9); printf("%d", heap[${n}]++); }`),
  fc.constantFrom(
    '{ static _Thread_local int own = 5; printf("%d", own++); }',
    '{ extern char **environ; printf("%d %s %p", argc, strrchr(argv[0], 47), environ[0]); }',
    'printf("%lx %lx %lu", getauxval(AT_ENTRY), getauxval(AT_PHDR), getauxval(AT_HWCAP));',
    'printf("%d %d %d", getchar(), isatty(1), dup(1));',
    '{ pthread_t other; pthread_create(&other, 0, (void *)puts, "other"); pthread_join(other, 0); }',
    '{ int status; fflush(0); if (!fork()) abort(); wait(&status); printf("%d", WTERMSIG(status)); }',
    'signal(SIGUSR1, (void *)putchar); raise(SIGUSR1);',
    'fputs("in its folder", CALL(fop, en)("made", "w"));',
    '{ char name[999] = ""; CALL(readl, ink)("/proc/self/exe", name, 998); if (strstr(name, "/series")) return 9; }',
  ),
);

test('generated programs give in a series what they give alone', async (t) => {
  const programs = fc.sample(fc.array(DEEDS, { minLength: 1, maxLength: 3 }), {
    seed: Number(process.env.KIT_RT_TEST_SEED ?? 42),
    numRuns: 40,
  });
  const p = withFillers(t, {
    file: PRINTS_ITS_FILE,
    ...Object.fromEntries(programs.map((deeds, at) => [`generated${at}`, deeds.join('\n')])),
  });
  p.write('cases/dies.c', hosted('puts("last"); fflush(0); abort();', '// kit: signal SIGABRT'));
  p.write('cases/floods.c', hosted('write(1, calloc(5, 1 << 20), 5 << 20);'));
  const args = ['--tuple', 'x64,arm,s390x'];
  const alone = await p.test(args);
  t.is(alone.exitCode, 0, alone.all);
  t.deepEqual(essence(await warmUp(t, p, args)), essence(alone));
  t.deepEqual(essence(await p.test(args)), essence(alone));
});

test('every tuple runs freestanding cases in a series', async (t) => {
  const p = project(t, {
    ...fillers((at) => returning(`42 + ${at} * 0`)),
    // The top of the stack holds the name of the program that qemu has started.
    'cases/file.c': `#include <kit/io.h>
      int test_main(void) {
        volatile char here;
        const volatile char *at = &here;
        for (int left = 20000; left > 0; left--, at++)
          if (at[0] == '/' && (at[1] == 's' && at[2] == 'e' && at[3] == 'r' && at[6] == 's')) return kit_print("series\\n"), 42;
          else if (at[0] == '/' && at[1] == 'f' && at[2] == 'i' && at[4] == 'e' && !at[5]) break;
        return 42;
      }`,
  });
  const { results } = await warmUp(t, p, ['--tuple', 'all']);
  t.deepEqual([...new Set(results.map(({ status }) => status))], ['pass']);
});

test('a side effect happens once, and a failure gets its stack from a qemu of its own', async (t) => {
  const p = withFillers(t, { file: PRINTS_ITS_FILE });
  const broken = `!CALL(acc, ess)("${p.path('broken')}", F_OK)`;
  const append = `FILE *log = CALL(fop, en)("${p.path('log')}", "a"); fputc(120, log); fclose(log);`;
  p.write('cases/writes.c', hosted(`if (${broken}) { ${append} return 3; }`, HIDDEN));
  p.write('cases/crashes.c', hosted(`if (${broken}) *(volatile int *)0 = 1;`, HIDDEN));
  const args = ['--tuple', 'arm'];
  await warmUp(t, p, args);
  p.write('broken', '');
  const { results } = await p.test(args);
  t.like(byName(results, 'writes'), { status: 'fail', exitCode: 3 });
  t.is(p.read('log'), 'x');
  t.like(byName(results, 'crashes'), { signal: 'SIGSEGV', location: { file: 'cases/crashes.c' } });
});

const NAME = `flaky${process.pid}`;
const isNamedSo = () =>
  processesNaming('qemu-arm').some(
    (pid) => unlessThrown(() => readFileSync(`/proc/${pid}/comm`, 'utf8')) === `${NAME}\n`,
  );

/** Gives the result of a case that has passed in a series, and there runs `unlucky` on one try alone. */
async function resultOfUnluckyRun(t, { unlucky, otherwise = '' }) {
  const p = withFillers(t, { file: PRINTS_ITS_FILE });
  const has = (name) => `!CALL(acc, ess)("${p.path(name)}", F_OK)`;
  // While the file is there it takes a name, and waits for the file to go.
  const body = `const char *log = "${p.path('log')}";
    if (!${has('unlucky')}) { if (${has('log')}) { ${otherwise} } return 0; }
    CALL(pr, ctl)(15, "${NAME}");
    while (${has('unlucky')}) usleep(10000);
    ${unlucky}`;
  p.write('cases/flaky.c', hosted(body, `${HIDDEN}\n#include <sys/prctl.h>`));
  const args = ['--tuple', 'arm', '--timeout', '60'];
  await warmUp(t, p, args);
  p.write('log', '');
  p.write('unlucky', '');
  const run = p.test(args);
  await until(isNamedSo, 'the case to fail');
  rmSync(p.path('unlucky'));
  return byName((await run).results, 'flaky');
}

test.serial('a flaky case gets no second chance from a series', async (t) => {
  t.like(await resultOfUnluckyRun(t, { unlucky: 'return 5;' }), { status: 'fail', exitCode: 5 });
});

test.serial('a case that a series stops only by chance is not excused by one pass', async (t) => {
  const result = await resultOfUnluckyRun(t, {
    unlucky: 'CALL(fop, en)("report", "w"); return 5;',
    otherwise: `char name[999] = "";
      CALL(readl, ink)("/proc/self/exe", name, 998);
      if (strstr(name, "/series")) return 0;
      FILE *runs = CALL(fop, en)(log, "a");
      fputc(120, runs);
      if (ftell(runs) == 20) return 5;`,
  });
  t.like(result, { status: 'fail', exitCode: 5 });
  t.regex(result.hint, /so it is flaky/);
});

test('the cases of a series each get random bytes of their own', async (t) => {
  const body = 'printf("%llx", *(long long *)getauxval(AT_RANDOM));';
  const names = ['first', 'second', 'third', 'fourth'];
  const p = withFillers(t, {
    file: PRINTS_ITS_FILE,
    ...Object.fromEntries(names.map((name) => [`random_${name}`, body])),
  });
  const { results } = await warmUp(t, p, ['--tuple', 'x64']);
  t.is(new Set(names.map((name) => byName(results, `random_${name}`).stdout)).size, names.length);
});

test('a changed program, and any with --plain, gets a qemu of its own', async (t) => {
  const p = withFillers(t, { file: PRINTS_ITS_FILE });
  const args = ['--tuple', 'arm'];
  await warmUp(t, p, args);
  t.is(byName((await p.test([...args, '--plain'])).results, 'file').stdout, 'file\n');
  p.write('cases/file.c', hosted(`${PRINTS_ITS_FILE} fflush(0);`, HIDDEN));
  t.is(byName((await p.test(args)).results, 'file').stdout, 'file\n');
});
