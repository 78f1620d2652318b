import test from 'ava';
import { readdirSync } from 'node:fs';
import { project } from '../../helpers/project.js';
import { hasCores, PIPED_CORES } from '../../helpers/cores.js';
import { namesOf, sources, TUPLES } from '../../helpers/programs.js';

const stacksOf = ({ threads }) => threads.map((thread) => namesOf(thread).join(' '));

/** Runs kit-rt on files of `programs/`. `of(name)` gives one program's results. */
async function run(t, files, ...args) {
  const p = project(t, sources(...files));
  const done = await p.test([...files, ...args]);
  const of = (name) => {
    const results = done.results.filter((result) => result.case === name);
    t.not(results.length, 0, name);
    return results;
  };
  return { ...p, done, of };
}

test.serial('a crash and a hang give their true stacks on every tuple', async (t) => {
  const { done, of, root, tmp } = await run(t, ['leaf.c', 'spin.c'], '--tuple=all', '--opt=2');
  t.is(done.results.length, 2 * TUPLES.length);
  for (const result of of('leaf')) {
    t.like(result, { status: 'crash', signal: 'SIGSEGV', location: { file: 'leaf.c', line: 3 } });
    t.deepEqual(stacksOf(result), ['poke relay test_main'], result.tuple);
  }
  for (const result of of('spin')) {
    t.is(result.status, 'timeout');
    t.deepEqual(stacksOf(result), ['await_flag prepare test_main'], result.tuple);
  }
  t.deepEqual(readdirSync(root).toSorted(), ['common.h', 'leaf.c', 'results', 'spin.c']);
  t.deepEqual(readdirSync(tmp), []);
});

test.serial('a broken stack keeps its frames, and says why the walk ended', async (t) => {
  const { of } = await run(t, ['smashed.c', 'cyclic.c', 'null_call.c']);
  for (const result of of('smashed')) {
    t.deepEqual(stacksOf(result), ['flood victim']);
    t.regex(result.threads[0].stop, /^the return address 0x(41)+ is not in the program's code$/);
  }
  for (const result of of('cyclic')) {
    t.deepEqual(stacksOf(result), ['knot tie']);
    t.is(result.threads[0].stop, 'the chain of frames does not advance');
  }
  for (const result of of('null_call')) {
    t.is(result.message, 'SIGSEGV: call through a null pointer');
    t.deepEqual(namesOf(result.threads[0]), [null, 'dispatch', 'test_main']);
  }
});

test.serial('a stack overflow is named, cut at --max-frames and folded', async (t) => {
  const { done, of, read } = await run(t, ['overflow.c'], '--max-frames=20');
  for (const { message, threads } of of('overflow')) {
    t.is(message, 'SIGSEGV: stack overflow');
    t.is(threads[0].frames.length, 20);
    t.true(threads[0].omitted > 10_000);
  }
  t.regex(done.stdout, /#1 repeats 18 more times\n +\.\.\. \d+ frames omitted/);
  t.regex(read('results/junit.xml'), /#19 descend\+0x[\da-f]+ +overflow\.c:3\n/);
});

test.serial("an overflow into a thread's guard is named too", async (t) => {
  const { of } = await run(t, ['guarded.c'], '--tuple=x64,arm,s390x');
  for (const { message, tuple } of of('guarded')) t.is(message, 'SIGSEGV: stack overflow', tuple);
});

test.serial('every thread is shown, the crashed one first', async (t) => {
  const names = ['crossed_locks', 'stampede', 'busy_bystander', 'survives_one', 'in_thread'];
  const files = names.map((name) => `${name}.c`);
  const { of } = await run(t, files, '--tuple=aa64,rv64');
  for (const result of of('crossed_locks')) {
    t.is(result.status, 'timeout');
    t.regex(stacksOf(result).join('|'), /^[^|]*mutex_lock take main\|[^|]*mutex_lock take [^|]+$/);
  }
  for (const result of of('stampede')) {
    t.is(stacksOf(result)[0], 'runner start_thread');
    t.is(result.threads.length, 9);
  }
  for (const result of of('survives_one')) t.is(stacksOf(result)[0], 'fatal main');

  for (const result of of('in_thread')) {
    t.is(stacksOf(result)[0], 'poke helper start_thread');
    t.like(result, { location: { line: 6 }, threads: [{ id: 2 }, { id: 1 }] });
  }

  for (const result of of('busy_bystander')) {
    if (hasCores(result.tuple)) {
      t.like(result, { threads: [{ id: 1 }, { id: 2, torn: true }], stackNote: undefined });
    } else {
      t.deepEqual(stacksOf(result), ['main', 'churn bystander start_thread']);
      t.is(result.stackNote, 'from a second run, which crashed too');
    }
  }
});

test.serial('signals that are blocked, or that dump no core, do not hide a stack', async (t) => {
  const files = ['masked.c', 'real_time.c', 'alarm.c', 'broken_pipe.c'];
  const { of } = await run(t, files, '--tuple=x64');
  t.like(of('alarm')[0], { signal: 'SIGALRM', location: { line: 5 } });
  t.like(of('broken_pipe')[0], { signal: 'SIGPIPE', threads: [{ id: 2 }, { id: 1 }] });
  t.regex(stacksOf(of('broken_pipe')[0])[0], /write writer start_thread$/);
  t.deepEqual(stacksOf(of('masked')[0]), ['deaf main']);
  t.regex(stacksOf(of('real_time')[0])[0], /raise shout main$/);
});

test.serial('where cores go to a crash handler, a second run gives the stacks', async (t) => {
  const p = project(t, sources('in_thread.c', 'spin.c'));
  const { results } = await p.test(['.', '--tuple=x64'], { env: PIPED_CORES });
  t.deepEqual(
    results.map((result) => [stacksOf(result)[0], result.stackNote]),
    [
      ['poke helper start_thread', 'from a second run, which crashed too'],
      ['await_flag prepare test_main', 'from a second run, which hung too'],
    ],
  );
});

test.serial('C++ names are demangled, also through libstdc++', async (t) => {
  const { of } = await run(t, ['methods.cpp', 'throws.cpp'], '--tuple=rv64');
  t.deepEqual(stacksOf(of('methods')[0]), ['shapes::Box<long>::open(long) const test_main']);
  t.regex(stacksOf(of('throws')[0])[0], /std::terminate\(\) __cxa_throw .*main$/);
});

test.serial('a second run that passes gives no stack, and the crash stands', async (t) => {
  const p = project(t);
  p.write(
    'once.c',
    `// kit: hosted
#include <sys/stat.h>
int main(void) { return mkdir("${p.path('ran')}", 0700) ? 0 : *(volatile int *)0; }`,
  );
  const { result, exitCode } = await p.test(['once.c', '--tuple=rv64']);
  t.like(result, { status: 'crash', threads: [] });
  t.regex(result.stackNote, /^none, as a second run to read them exited/);
  t.is(exitCode, 1);
});
