// One qemu that runs many cases must give what a qemu for each gives.
import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { which } from '../../runner/host/process/which.ts';
import { project } from '../helpers/project.js';

/** Each step prints what it finds, and then leaves something else for the next program to find. */
const STEPS = {
  ram: (n) => `swap((volatile unsigned *)(RAM + 0x200000 + ${n % 4} * 0x7fff0), ${n});`,
  stack: (n) => `swap((volatile unsigned *)(RAM + 0x1000), ${n});`,
  flash: (n) => `show(*(volatile unsigned *)(FLASH + 0x3000 + ${n % 4} * 0x400));`,
  table: (n) =>
    `{ static const volatile char table[${n * 40}] = {[0 ... ${n * 40 - 1}] = 7}; show(table[0]); }`,
  mask: (n) =>
    `{ unsigned mask; __asm__ volatile("mrs %0, primask\\nmsr primask, %1" : "=&r"(mask) : "r"(${n & 1})); show(mask); }`,
  processStack: (n) =>
    `{ unsigned top; __asm__ volatile("mrs %0, psp\\nmsr psp, %1" : "=&r"(top) : "r"(${8 * n})); show(top); }`,
  register: (n) =>
    `{ unsigned held; __asm__ volatile("mov %0, r10\\nmov r10, %1" : "=&r"(held) : "r"(${n})); show(held); }`,
  priority: (n) => `swap((volatile unsigned *)0xe000ed20, ${n}u << 24);`,
};

const HEAD = `#include <kit/io.h>
#define FLASH ((unsigned)test_main & 0xf0000000)
#define RAM ((unsigned)&marker & 0xff000000)
static int marker;
int test_main(void);
static void show(unsigned value) { kit_print_hex(value); kit_print("\\n"); }
static void swap(volatile unsigned *place, unsigned value) { show(*place); *place = value; }
`;

const step = fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.integer({ min: 1, max: 200 }));
const seed = Number(process.env['KIT_RT_TEST_SEED'] ?? 42);
const programs = fc.sample(fc.array(step, { minLength: 1, maxLength: 3 }), { seed, numRuns: 28 });
const files = Object.fromEntries(
  programs.map((steps, at) => [
    `cases/p${at}.c`,
    `${HEAD}int test_main(void) {\n${steps.map(([kind, n]) => STEPS[kind](n)).join('\n')}\nreturn 42;\n}\n`,
  ]),
);

const seenIn = ({ results }) =>
  results.map(({ case: id, status, message, stdout, memory }) => ({
    id,
    status,
    message,
    stdout,
    memory,
  }));

/** A script in qemu's place would rule a series out, so a small program notes each start. */
async function countQemuStarts(p) {
  p.write(
    'bin/count.c',
    `#include <fcntl.h>
     #include <unistd.h>
     int main(int count, char **words) {
       write(open("${p.path('starts')}", O_WRONLY | O_APPEND | O_CLOEXEC), "x", 1);
       return execv(words[0] = "${which('qemu-system-arm')}", words);
     }`,
  );
  await execa('gcc', ['-w', 'count.c', '-o', 'qemu-system-arm'], { cwd: p.path('bin') });
  return { PATH: `${p.path('bin')}:${process.env['PATH']}` };
}

for (const board of ['cortex-m0', 'cortex-m4', 'cortex-m33']) {
  test.serial(`cases that share a qemu see nothing of each other on ${board}`, async (t) => {
    const p = project(t, files);
    const env = await countQemuStarts(p);
    const run = async (...flags) => {
      p.write('starts', '');
      const seen = seenIn(await p.test(['--tuple', board, '-j', '2', ...flags], { env }));
      return { seen, starts: p.read('starts').length };
    };
    const first = await run();
    t.deepEqual(new Set(first.seen.map(({ status }) => status)), new Set(['pass']));
    t.true(first.starts >= programs.length);
    // The second run finds the cases that touch a device, and the third leaves those out of the series.
    t.deepEqual((await run()).seen, first.seen);
    const third = await run();
    t.deepEqual(third.seen, first.seen);
    t.true(third.starts < 0.6 * programs.length, `${third.starts} starts`);
    if (board === 'cortex-m4') t.deepEqual((await run('--plain')).seen, first.seen);
  });
}
