import test from 'ava';
import path from 'node:path';
import { project, repoRoot } from '../helpers/project.js';

const source = (file) => ['--sources', path.join(repoRoot, 'test/runtime/mutants', file)];
const faulty = (file) => (fault) => [...source(file), `--cflags=-D${fault}`];
const wrapping = (symbol, file) => [...source(file), `--ldflags=-Wl,--wrap=${symbol}`];
const walker = faulty('walker.c');
const jumps = faulty('jumps_x64.S');
const start = faulty('start_x64.c');

/**
 * Each row has the options that put a fault into the runtime, and the number of the check that must
 * then fail in each bundled case.
 */
const mutants = [
  [walker('DROPS_FIRST_FRAME'), { 'backtrace/return_addresses': 1, 'backtrace/in_thread': 1 }],
  [walker('GIVES_CALL_SITES'), { 'backtrace/function_pointers': 1 }],
  [walker('SKIPS_ONE_MORE'), { 'backtrace/skip': 2, 'backtrace/backtrace_capture': 5 }],
  [walker('COUNTS_SKIPPED_AGAINST_MAX'), { 'backtrace/skip': 4 }],
  [walker('STORES_ONE_MORE'), { 'backtrace/max': 2, 'backtrace/backtrace_capture': 7 }],
  [walker('ENDS_WITH_NULL'), { 'backtrace/max': 4 }],
  [walker('STOPS_AT_1024'), { 'backtrace/deep_recursion': 1 }],
  [walker('DISTRUSTS_LARGE_FRAMES'), { 'backtrace/large_frames': 3, 'backtrace/alloca': 2 }],
  [['--cflags=-fomit-frame-pointer'], { 'backtrace/return_addresses': 1 }],
  [jumps('RETURNS_ZERO'), { 'jumps/return_value': 3 }],
  [[...jumps('LOSES_R15'), '--opt', '2'], { 'jumps/integer_registers': 1 }],
  [jumps('KEEPS_STACK_POINTER'), { 'jumps/stack_pointer': 1 }],
  [
    [...wrapping('longjmp', 'longjmp_loses_d15.c'), '--opt', '2', '--tuple', 'aa64'],
    { 'jumps/float_registers': 1 },
  ],
  [start('RUNS_BACKWARDS'), { 'startup/constructor_order': 2 }],
  [start('OMITS_PREINIT'), { 'startup/constructor_order': 1 }],
  [start('MISALIGNS_STACK'), { 'startup/stack_alignment': 1 }],
  [start('FLUSHES_TO_ZERO'), { 'startup/float_environment': 3 }],
  [source('exit_runs_destructors_forwards.c'), { 'startup/destructor_order': 1 }],
  [['--cflags=-fno-threadsafe-statics'], { 'startup/local_static_race': 2 }],
  [source('wait_returns_early.c'), { 'threads/wait': 1 }],
  [wrapping('kit_thread_join', 'join_keeps_eight_bits.c'), { 'threads/spawn_and_join': 2 }],
  [wrapping('kit_thread_backtrace', 'thread_trace_drops_first.c'), { 'threads/waiting_stack': 1 }],
  [['--cflags=-D_Thread_local='], { 'tls/initial_values': 1, 'tls/zeroed': 1 }],
];

/** Runs the named bundled cases. Gives the exit code of each that fails, or else its status. */
async function runCases(t, options, names) {
  const tuple = options.includes('--tuple') ? [] : ['--tuple', 'x64'];
  const filter = `(${names.join('|')})$`;
  const { results } = await project(t).test([
    '--bundled',
    '--filter',
    filter,
    ...tuple,
    ...options,
  ]);
  const outcome = ({ status, exitCode }) => (status === 'fail' ? exitCode : status);
  return Object.fromEntries(
    results.map((result) => [names.find((name) => result.case.endsWith(name)), outcome(result)]),
  );
}

for (const [options, expected] of mutants) {
  const title = options.map((option) => path.basename(option)).join(' ');
  test.serial(`the suite catches ${title}`, async (t) => {
    t.deepEqual(await runCases(t, options, Object.keys(expected)), expected);
  });
}

test.serial('without their faults, the replacements pass the same cases', async (t) => {
  const files = ['walker.c', 'jumps_x64.S', 'start_x64.c'];
  const names = mutants
    .filter(([options]) => files.includes(path.basename(options[1] ?? '')))
    .flatMap(([, expected]) => Object.keys(expected));
  t.deepEqual(
    await runCases(t, files.flatMap(source), names),
    Object.fromEntries(names.map((name) => [name, 'pass'])),
  );
});
