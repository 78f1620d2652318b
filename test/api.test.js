import test from 'ava';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { exitStatusOf, run, UserError } from '../dist/api/index.js';
import { project } from './helpers/project.js';

const PASSES = 'int test_main(void) { return 42; }\n';
const HANGS = 'int test_main(void) { for (;;) __asm__ volatile(""); }\n';

/**
 * Makes a project, and points this process's TMPDIR into it so that the scratch folders go there.
 * The tests share that variable, so they must be serial.
 */
function open(t, files) {
  const repo = project(t, files);
  const before = process.env.TMPDIR ?? '/tmp';
  process.env.TMPDIR = repo.tmp;
  t.teardown(() => (process.env.TMPDIR = before));
  const options = { cwd: repo.root, tuples: 'rv64', cacheDir: repo.env.KIT_RT_CACHE_DIR };
  return { ...repo, run: (more) => run({ ...options, ...more }) };
}

async function collect(events, onEvent) {
  const all = [];
  for await (const event of events) {
    all.push(event);
    onEvent?.(event);
  }
  return all;
}

function processesUnder(folder) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(folder);
    } catch {
      return false;
    }
  });
}

test.serial('the events come in order, survive JSON, and write nothing', async (t) => {
  const repo = open(t, { 'cases/a.c': PASSES, 'cases/b.c': 'int test_main(void) { return 7; }\n' });
  const events = await collect(repo.run());
  const types = events.map((event) => event.type);
  t.like(events[0], { type: 'run-started', total: 2 });
  t.is(types[1], 'case-started');
  t.deepEqual(types.slice(-2), ['case-finished', 'run-finished']);
  t.is(types.length, 6);
  const parsed = JSON.parse(JSON.stringify(events));
  t.like(parsed, events);
  const { report } = parsed.at(-1);
  t.like(report.results, [
    { case: 'cases/a', status: 'pass' },
    { case: 'cases/b', status: 'fail', exitCode: 7, location: { file: 'cases/b.c', line: 1 } },
  ]);
  t.is(exitStatusOf(report), 1);
  t.deepEqual(readdirSync(repo.root), ['cases']);
  t.deepEqual(readdirSync(repo.tmp), []);
});

test.serial('with out, the reports are there by the last event', async (t) => {
  const repo = open(t, { 'cases/a.c': PASSES });
  t.plan(2);
  await collect(repo.run({ out: 'here' }), (event) => {
    if (event.type !== 'run-finished') return;
    t.true(repo.report('here').complete);
    t.true(existsSync(repo.path('here/junit.xml')));
  });
});

test.serial('a crash has its stack, and two runs can go side by side', async (t) => {
  const repo = open(t, { 'cases/a.c': 'int test_main(void) { return *(volatile int *)0; }\n' });
  const runs = await Promise.all(['rv64', 'aa64'].map((tuples) => collect(repo.run({ tuples }))));
  for (const events of runs) {
    const [result] = events.at(-1).report.results;
    t.like(result, { status: 'crash', signal: 'SIGSEGV' });
    t.is(result.threads[0].frames[0].function, 'test_main');
  }
});

test.serial('an abort ends with an incomplete report', async (t) => {
  const repo = open(t, { 'cases/a.c': HANGS });
  const controller = new AbortController();
  const events = await collect(
    repo.run({ signal: controller.signal, timeout: '1h' }),
    (event) => event.type === 'case-started' && controller.abort(),
  );
  const { report } = events.at(-1);
  t.like(report, { complete: false, results: [{ status: 'cancelled' }] });
  t.is(exitStatusOf(report), 2);
});

test.serial('an abort before the run starts gives an incomplete report', async (t) => {
  const repo = open(t, { 'cases/a.c': PASSES });
  const { report } = (await collect(repo.run({ signal: AbortSignal.abort() }))).at(-1);
  t.like(report, { complete: false, results: [] });
  t.is(exitStatusOf(report), 2);
});

test.serial('leaving the loop leaves no process and no file', async (t) => {
  const repo = open(t, { 'cases/a.c': HANGS });
  for await (const event of repo.run({ timeout: '1h' })) {
    if (event.type !== 'case-started') continue;
    while (processesUnder(repo.tmp).length === 0) await new Promise(setImmediate);
    break;
  }
  t.deepEqual(processesUnder(repo.tmp), []);
  t.deepEqual(readdirSync(repo.tmp), []);
});

test.serial('what cannot be done throws a UserError', async (t) => {
  const repo = open(t, { 'cases/a.c': PASSES });
  for (const [options, message] of [
    [{ tuples: 'rv65' }, /unknown tuple "rv65"/],
    [{ filter: 'nothing' }, /no case/i],
    [{ out: 'cases/a.c' }, /cases\/a\.c/],
  ]) {
    await t.throwsAsync(collect(repo.run(options)), { instanceOf: UserError, message });
  }
});

test.serial('programs and overrides are options too, and are checked', async (t) => {
  const api = open(t, { 'unit.c': 'int test_main(void) { return CODE; }' });
  const programs = ['right', 'wrong'].map((name) => ({ name, sources: 'unit.c' }));
  const overrides = [
    { match: 'right', cflags: '-DCODE=42' },
    { match: 'wrong', cflags: '-DCODE=3' },
  ];
  const { report } = (await collect(api.run({ programs, overrides }))).at(-1);
  t.deepEqual(
    report.results.map(({ exitCode }) => exitCode),
    [42, 3],
  );
  await t.throwsAsync(collect(api.run({ programs, overrides: [{ match: '*', link: 'no' }] })), {
    instanceOf: UserError,
    message: /^options: "overrides\.0\.link": /,
  });
});
