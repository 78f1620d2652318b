import test from 'ava';
import { cpSync, readFileSync } from 'node:fs';
import { project, repoRoot } from '../helpers/project.js';
import { configWith, filesOf, functionsOf, verdictOf } from './helpers.js';

const CHAIN = filesOf('programs', ['chain.h']);
const OVERFLOW = /^crash: SIGSEGV: (?:stack overflow|.* overflow of the stack)/;

/** The frame touches only its lowest byte, so nothing but its size gives it away. */
const stepping = (size) => `#include "chain.h"
static volatile int zero;
static int leaf(void) { volatile char bytes[${size}]; return bytes[zero] = 40; }
`;

/** Each frame fits by itself. Calls of `step` take `size` bytes each, and the last calls `last`. */
const descending = ({ calls, size, last }) => `#include "chain.h"
static volatile int zero;
static NOINLINE int last(void) { volatile char bytes[${last}]; return bytes[zero] = 40; }
static NOINLINE int step(int left) {
  volatile char bytes[${size}];
  bytes[zero] = 0;
  return (left > 1 ? step(left - 1) : last()) + bytes[zero];
}
static int leaf(void) { return step(${calls} + zero); }
`;

/** kit-rt's own script, with a stack of 8 KB at the top of RAM. */
const STACK_LAST = readFileSync(`${repoRoot}/toolchains/runtime/board/board.ld`, 'utf8')
  .replace(/\.stack \(NOLOAD\)[^]*?> RAM/, '')
  .replace(
    /^__kit_room_end = .*/m,
    '__StackTop = ORIGIN(RAM) + LENGTH(RAM); __StackLimit = __StackTop - 8K; __kit_room_end = __StackLimit - 256;',
  );

/** The example's board, with a stack of 8 KB at the top of RAM. */
function ownBoard(t, files) {
  const p = project(t, { ...CHAIN, ...files });
  cpSync(`${repoRoot}/docs/examples/own-board`, p.root, { recursive: true });
  p.write('chip.ld', `${p.read('chip.ld')}__StackLimit = _estack - 8K;\n`);
  return p;
}

/** A file whose name starts with `fits` must pass, and any other must overflow. */
async function checkVerdicts(t, p, files, args) {
  const names = Object.keys(files);
  const { results } = await p.test([...names, '--opt', '0,2', ...args]);
  t.is(results.length, 2 * names.length);
  for (const result of results) {
    const expected = result.case.startsWith('fits') ? /^pass$/ : OVERFLOW;
    t.regex(verdictOf(result), expected, `${result.case} at ${result.variant}`);
  }
  return results;
}

const BOTH_KINDS = `#include "chain.h"
static volatile int zero;
static int leaf(void) {
  volatile char fixed[20000], rest[8 + zero];
  return rest[zero] = fixed[zero] = 40;
}
`;

const UNDER_OWN_SCRIPT = {
  'at_once.c': stepping(20_000),
  'when_deep.c': descending({ calls: 80, size: 64, last: 3000 }),
  'after_large_ones.c': descending({ calls: 3, size: 2500, last: 1500 }),
  'of_run_time_size.c': stepping('20000 + zero'),
  'of_both_kinds.c': BOTH_KINDS,
  'fits_run_time_size.c': stepping('7000 + zero'),
  'fits_at_once.c': stepping(7000),
  'fits_when_deep.c': descending({ calls: 40, size: 64, last: 3000 }),
};

for (const tuple of ['cortex-m0', 'cortex-m4', 'rv32-bare']) {
  test.serial(`no frame steps over the guard under a user's script on ${tuple}`, async (t) => {
    const p = project(t, {
      ...CHAIN,
      ...UNDER_OWN_SCRIPT,
      ...configWith({ own: { extends: tuple, board: { linkerScript: 'own.ld' } } }),
      'own.ld': STACK_LAST,
    });
    const results = await checkVerdicts(t, p, UNDER_OWN_SCRIPT, ['--tuple', 'own']);
    for (const result of results.filter((one) => /^(?:at_once|of_run)/.test(one.case)))
      t.deepEqual(functionsOf(result), ['leaf', 'middle', 'test_main'], result.case);
  });
}

test.serial('an array of variable length is checked without debug information', async (t) => {
  const files = {
    'of_run_time_size.c': stepping('20000 + zero'),
    'of_negative_size.c': stepping('zero - 400'),
  };
  await checkVerdicts(t, ownBoard(t, files), files, ['--cflags', '-g0']);
});

test.serial('a task may have large frames on a stack of its own among the variables', async (t) => {
  const p = ownBoard(t, {
    'a.c': `static volatile int zero;
static long long stack[1000];
static __attribute__((noinline)) int fixed(void) { volatile char b[5000]; return b[zero] = 42; }
static int task(void) { volatile char b[500 + zero]; return b[zero] = fixed(); }
__attribute__((naked)) static int run_on(void *top, int (*task)(void)) {
  __asm__("push {r4, lr}; mov r4, sp; mov sp, r0; blx r1; mov sp, r4; pop {r4, pc}");
}
int test_main(void) { return run_on(stack + 1000, task); }`,
  });
  const { results } = await p.test(['a.c', '--opt', '0,2']);
  t.deepEqual(results.map(verdictOf), ['pass', 'pass']);
});

test.serial(
  'the call-frame information gives the size of a frame that clang did not make',
  async (t) => {
    const p = ownBoard(t, {
      'a.c': '// kit: sources leaf.S\nint leaf(void);\nint test_main(void) { return leaf(); }\n',
      'leaf.S': `.syntax unified
.cfi_sections .debug_frame
.globl leaf
.thumb_func
leaf: .cfi_startproc
  sub sp, sp, #16384
  .cfi_def_cfa_offset 16384
  movs r0, #42
  str r0, [sp]
  add sp, sp, #16384
  .cfi_def_cfa_offset 0
  bx lr
.cfi_endproc
`,
    });
    t.regex(verdictOf((await p.test(['a.c'])).result), OVERFLOW);
  },
);

test.serial('a large frame far from the guard costs no stop for each call', async (t) => {
  const p = ownBoard(t, {
    'a.c': `static volatile int zero;
static __attribute__((noinline)) int f(void) { volatile char bytes[1000]; return bytes[zero] = 1; }
int test_main(void) { int sum = 0; while (sum < 420000) sum += f(); return sum / 10000; }`,
  });
  t.is(verdictOf((await p.test(['a.c'])).result), 'pass');
});

test.serial('no frame steps over the guard on avr', async (t) => {
  const files = {
    // These end in the guard, among the registers, and past address 0.
    ...Object.fromEntries([3150, 3350, 3500, 4000].map((size) => [`of_${size}.c`, stepping(size)])),
    'of_run_time_size.c': stepping('3350 + zero'),
    'all_the_way_round.c': stepping('62000u + zero'),
    'past_zero.c': stepping('4000 + zero'),
    'fits_run_time_size.c': stepping('2800 + zero'),
    'when_deep.c': descending({ calls: 3, size: 900, last: 650 }),
    'fits_at_once.c': stepping(2900),
    'fits_when_deep.c': descending({ calls: 3, size: 700, last: 650 }),
  };
  await checkVerdicts(t, project(t, { ...CHAIN, ...files }), files, ['--tuple', 'avr']);
});

test.serial('a frame beyond the first 64 KB of flash is checked on avr', async (t) => {
  const padding = `__attribute__((used, retain)) static void padding(void) { __asm__(".fill 70000, 1, 0"); }\n`;
  const files = { 'far.c': padding + stepping(3350) };
  const results = await checkVerdicts(t, project(t, { ...CHAIN, ...files }), files, [
    '--tuple',
    'avr',
  ]);
  t.true(results.every(({ memory }) => memory.flash > 70_000));
});

test.serial(
  'debug stops at its own breakpoint on a checked call, and at the overflow',
  async (t) => {
    const p = ownBoard(t, UNDER_OWN_SCRIPT);
    const { exitCode, all } = await p.kit(['debug', 'after_large_ones.c'], {
      stdin: 'pipe',
      input: 'tbreak *step\ncontinue\ncontinue\nbacktrace\ncontinue\n',
    });
    t.is(exitCode, 0, all);
    t.regex(all, /stack overflow/);
    t.regex(all, /Temporary breakpoint \d, step [^]*#0 +last /);
  },
);
