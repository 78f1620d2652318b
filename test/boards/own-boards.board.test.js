import test from 'ava';
import { cpSync } from 'node:fs';
import { cmakeLists } from '../helpers/build-systems.js';
import { returning } from '../helpers/cases.js';
import { project, repoRoot } from '../helpers/project.js';
import { byCase, configWith, filesOf, functionsOf, verdictOf } from './helpers.js';

const HOSTED = `// kit: hosted
// kit: args word
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static _Thread_local int own = 5;
static int constructed;
__attribute__((constructor)) static void construct(void) { constructed++; }
int main(int argc, char **argv) {
  char *block = malloc(1000);
  if (malloc(200000) || errno != ENOMEM) return 1;
  memset(block, 1, 1000);
  printf("%s %d %d", argv[1], own++, constructed);
  return 0;
}`;

const FAULTS = filesOf('programs', ['chain.h', 'null_write.c', 'overflow.c', 'divide.c']);
const NAMES = ['cases/placed.c', 'hosted.c', 'null_write.c', 'overflow.c', 'divide.c'];

function exampleBoard(t) {
  const p = project(t, { ...FAULTS, 'hosted.c': HOSTED });
  cpSync(`${repoRoot}/docs/examples/own-board`, p.root, { recursive: true });
  const changeBoard = (changes) => {
    const config = JSON.parse(p.read('kit-rt.json'));
    Object.assign(config.toolchains.stm32f405.board, changes);
    p.write('kit-rt.json', JSON.stringify(config));
  };
  return { p, changeBoard };
}

for (const [parts, changes] of Object.entries({
  'a script and a start-up file': {},
  'a start-up file': { linkerScript: undefined },
  'only a machine and a memory map': { linkerScript: undefined, startup: undefined },
})) {
  test.serial(`an own board with ${parts} runs cases and catches faults`, async (t) => {
    const { p, changeBoard } = exampleBoard(t);
    changeBoard(changes);
    const results = byCase((await p.test([...NAMES, '--timeout', '1s'])).results);
    t.is(verdictOf(results['cases/placed']), 'pass');
    t.deepEqual([verdictOf(results.hosted), results.hosted.stdout], ['pass', 'word 5 1']);
    t.is(verdictOf(results.null_write), 'crash: SIGSEGV: write through a null pointer');
    t.regex(verdictOf(results.overflow), /^crash: SIGSEGV: stack overflow/);
    t.regex(verdictOf(results.divide), /^crash: SIGFPE: division by zero/);
    t.deepEqual(functionsOf(results.divide).slice(-3), ['leaf', 'middle', 'test_main']);
  });
}

test.serial('an edit of the script counts, and one that misses the map is explained', async (t) => {
  const { p, changeBoard } = exampleBoard(t);
  p.write(
    'cases/placed.c',
    returning('table[at]', 'const char table[40000] = {42}; volatile int at;'),
  );
  t.is(verdictOf((await p.test()).result), 'pass');
  p.write('chip.ld', p.read('chip.ld').replace('LENGTH = 1M', 'LENGTH = 32K'));
  t.regex(
    verdictOf((await p.test()).result),
    /^build-error: does not fit: it needs \d+ more bytes of FLASH$/,
  );
  p.write('chip.ld', p.read('chip.ld').replace('LENGTH = 32K', 'LENGTH = 1M'));
  changeBoard({ flash: { start: 0 } });
  t.regex(
    verdictOf((await p.test()).result),
    /^error: .* code at 0x8\w+, outside the board's "flash"/,
  );
  changeBoard({ flash: { start: '0x08000000' }, machine: 'no-such-board' });
  t.regex(verdictOf((await p.test()).result), /^error: .*unsupported machine type/);
});

test.serial('a program that does not fit says by exactly how much', async (t) => {
  const sized = (size) => ({ extends: 'cortex-m0', board: { ram: { size }, stack: '4KB' } });
  const p = project(t, {
    'a.c': returning('42 + bytes[at]', 'char bytes[20000]; volatile int at;'),
    ...configWith({ small: sized('16KB') }),
  });
  const { result } = await p.test(['a.c', '--tuple', 'small']);
  const lacking = Number(
    /^does not fit: it needs (\d+) more bytes of RAM$/.exec(result.message)[1],
  );
  t.regex(result.hint, /of the 16 KB of RAM, the stack has 4 KB/);
  p.write(
    'kit-rt.json',
    configWith({ enough: sized(16384 + lacking), short: sized(16383 + lacking) })['kit-rt.json'],
  );
  const { results } = await p.test(['a.c', '--tuple', 'enough,short']);
  t.deepEqual(
    results.map(({ status }) => status),
    ['pass', 'build-error'],
  );
});

test.serial('a destructor with a priority runs, or the script is refused', async (t) => {
  const { p } = exampleBoard(t);
  const failing = '__attribute__((destructor(200))) static void last(void) { KIT_CHECK(7, 0); }';
  p.write('cases/placed.c', returning(42, `#include <kit/check.h>\n${failing}`));
  t.regex(verdictOf((await p.test()).result), /^fail: check 7/);
  p.write('chip.ld', p.read('chip.ld').replace(/.*fini_array.*/, ''));
  t.regex(verdictOf((await p.test()).result), /^error: .* does not place .fini_array.200/);
});

test.serial(
  "a project finds what the board's script includes, and a bad link is explained",
  async (t) => {
    const { p } = exampleBoard(t);
    p.write('whole.ld', p.read('chip.ld'));
    p.write('chip.ld', 'INCLUDE whole.ld\n');
    p.write('lib/a.c', 'int main(void) { return 0; }\n');
    p.write('lib/CMakeLists.txt', cmakeLists('add_executable(a a.c)\nadd_test(NAME a COMMAND a)'));
    t.is(verdictOf((await p.test(['--cmake', 'lib'])).result), 'pass');
    const { result } = await p.test(['--cmake', 'lib', '--ldflags=-lgone']);
    t.regex(result.message, /cannot build a simple program: .*-lgone/);
  },
);

test.serial("memory that qemu has and the board lacks is out of a program's reach", async (t) => {
  const board = { flash: { size: '64KB' }, ram: { size: '16KB' } };
  const bases = ['cortex-m0', 'cortex-m4', 'rv32-bare'];
  const p = project(t, {
    'ram.c': returning('bytes[at] = 42', 'volatile char bytes[8]; volatile int at = 20000;'),
    'flash.c': returning('42 + bytes[at]', 'const char bytes[8] = {1}; volatile int at = 70000;'),
    ...configWith(Object.fromEntries(bases.map((one) => [`my-${one}`, { extends: one, board }]))),
  });
  const tuples = bases.map((one) => `my-${one}`).join();
  const { results } = await p.test(['ram.c', 'flash.c', '--tuple', tuples]);
  t.is(results.length, 6);
  for (const result of results)
    t.regex(verdictOf(result), /^crash: SIGSEGV: access (?:past the end of|below the stack)/);
});

test.serial('the usual stack of a small chip has room for the runtime', async (t) => {
  const small = { extends: 'avr', board: { ram: { size: '2KB' } } };
  const p = project(t, { 'a.c': returning(42), ...configWith({ small }) });
  t.is(verdictOf((await p.test(['a.c', '--tuple', 'small'])).result), 'pass');
});
