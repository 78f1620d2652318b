// Cached tests that passed last time. A file that kit-rt does not track then makes them misbehave.
import test from 'ava';
import fc from 'fast-check';
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hosted, processesNaming, until, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

const SEED = Number(process.env.KIT_RT_TEST_SEED ?? 42);
const COUNT = 32;

const DEEDS = {
  pass: '',
  fail: 'return 3;',
  failOnce: 'if (!mkdir(mark, 0700)) return 4;',
  crash: '*(volatile int *)0 = 0;',
  realTimeSignal: 'raise(SIGRTMIN + 1);',
  flood: 'for (int i = 0; i < 9000; i++) printf("%d\\n", i), fprintf(stderr, "e%d\\n", i);',
  skip: 'kit_skip("not today");',
  litter: 'fclose(fopen("left", "w")), fputs("spoilt", fopen(argv[0], "a"));',
  orphan: 'fflush(0); if (!fork()) { setsid(); usleep(50000); puts("late"); return 0; }',
  hang: 'fflush(0); for (;;) pause();',
  killLauncher: 'kill(getppid(), SIGKILL); _exit(0);',
  stopLauncher: 'kill(getppid(), SIGSTOP); _exit(0);',
};
const NAMES = Object.keys(DEEDS);

const sourceFor = (folder) =>
  hosted(
    `int at = atoi(argv[1]);
char deeds[${COUNT}], mark[300];
sprintf(mark, "${folder}/marks/%d", at);
fread(deeds, 1, sizeof deeds, fopen("${folder}/deeds", "r"));
FILE *log = fopen("${folder}/marks/log", "a");
fprintf(log, "%d\\n", at), fclose(log);
if (!access("left", F_OK) || getchar() != 'a' + at % 26 || atoi(getenv("AT")) != at) return 9;
printf("test %d\\n", at);
switch (deeds[at]) {
${Object.values(DEEDS)
  .map((deed, index) => `case ${index}: ${deed} break;`)
  .join('\n')}
}`,
    '#include <kit/exit.h>\n#include <sys/stat.h>',
  );

async function projectThatPassed(t) {
  const p = project(t);
  const programs = Array.from({ length: COUNT }, (_, at) => {
    p.write(`input/${at}`, String.fromCharCode(97 + (at % 26)));
    return {
      name: `p${String(at).padStart(2, '0')}`,
      // A program that may change its folder runs without core files.
      sources: at % 5 === 0 ? ['a.c', 'wanders.c'] : 'a.c',
      args: `${at}`,
      env: `AT=${at}`,
      stdin: `input/${at}`,
    };
  });
  p.write('a.c', sourceFor(p.root));
  p.write('wanders.c', 'int chdir(const char *); int wander(void) { return chdir("/"); }');
  p.write('kit-rt.json', JSON.stringify({ programs, timeout: 3 }));
  p.arrange = (deeds) => {
    const indexes = Array.from({ length: COUNT }, (_, at) => NAMES.indexOf(deeds[at] ?? 'pass'));
    p.write('deeds', Buffer.from(indexes));
    rmSync(p.path('marks'), { recursive: true, force: true });
    p.write('marks/log', '');
  };
  p.starts = () => p.read('marks/log').split('\n').filter(Boolean).map(Number);
  p.arrange([]);
  const { exitCode, all } = await p.test(X64);
  t.is(exitCode, 0, all);
  return p;
}

const essenceOf = (result) => ({
  ...result,
  durationMs: 0,
  rerun: undefined,
  threads: result.threads.map(({ frames }) => frames.map((frame) => frame.function)),
  // What a test prints just before it kills its launcher may or may not get through.
  stdout: /launcher ended/.test(result.message) ? undefined : result.stdout,
});

const SLOW_DEEDS = ['hang', 'stopLauncher'];

for (const [index, [args, possible]] of [
  [['-j', '1'], NAMES.filter((name) => !SLOW_DEEDS.includes(name))],
  [['-j', '2'], NAMES],
  [
    ['-j', '1', '--retries', '1'],
    ['fail', 'failOnce', 'crash', 'litter'],
  ],
].entries()) {
  test.serial(`a cached run gives what --plain does, with ${args.join(' ')}`, async (t) => {
    const p = await projectThatPassed(t);
    const all = [...possible, ...Array(COUNT - possible.length).fill('pass')];
    const [deeds] = fc.sample(fc.shuffledSubarray(all, { minLength: COUNT }), {
      seed: SEED + index,
      numRuns: 1,
    });
    const outcomeOf = async (...more) => {
      p.arrange(deeds);
      const { exitCode, results } = await p.test([...X64, ...args, ...more]);
      const started = p.starts();
      return { exitCode, results: results.map(essenceOf), runs: started.toSorted((a, b) => a - b) };
    };
    const cached = await outcomeOf();
    t.not(cached.exitCode, 0);
    t.deepEqual(cached, await outcomeOf('--plain'));
    t.deepEqual(processesNaming(p.tmp), []);
  });
}

test.serial('a damaged program is built again in the middle of a run', async (t) => {
  const p = await projectThatPassed(t);
  const before = p.report().results.map(essenceOf);
  const entries = readdirSync(p.env.KIT_RT_CACHE_DIR, { recursive: true })
    .map((name) => `${p.env.KIT_RT_CACHE_DIR}/${name}`)
    .filter((file) => statSync(file).size > 300_000 && !file.includes('/code-'));
  t.true(entries.length >= 2);
  for (const file of entries) writeFileSync(file, Buffer.from(Array(100).fill(7)), { flag: 'r+' });
  t.deepEqual((await p.test(X64)).results.map(essenceOf), before);
});

for (const signal of ['SIGINT', 'SIGKILL']) {
  test.serial(`${signal} leaves no test running`, async (t) => {
    const p = await projectThatPassed(t);
    p.arrange(Array.from({ length: COUNT }, (_, at) => (at < 10 ? 'pass' : 'hang')));
    const run = p.kit(['test', ...X64, '-j', '1']);
    await until(() => p.starts().some((at) => at >= 10), 'a test that hangs');
    run.kill(signal);
    t.not((await run).exitCode, 0);
    await until(() => processesNaming(p.tmp).length === 0, 'the end of the tests');
    await until(() => readdirSync(p.tmp).length === 0, 'an empty scratch folder');
    t.false(p.report().complete);
    t.is(existsSync(p.path('results/junit.xml')), signal === 'SIGINT');
    const passed = p.report().results.filter(({ status }) => status === 'pass');
    t.true(passed.every(({ case: id }) => id < 'p10'));
  });
}
