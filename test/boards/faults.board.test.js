import test from 'ava';
import { project } from '../helpers/project.js';
import { ARM_BOARDS, BOARDS, filesOf, functionsOf, verdictOf, WIDE_BOARDS } from './helpers.js';

const CHAIN = ['leaf', 'middle', 'test_main'];
const IN_HANDLER = ['work', 'SVC_Handler', '<exception handler called>', ...CHAIN];
const WITH_DIVIDER = ['cortex-m4', 'cortex-m33'];
const RISCV = ['rv32-bare'];

/** Each row has a program, the boards, its verdict there, and the end of its stack. */
const FAULTS = [
  ['null_write', WIDE_BOARDS, /^crash: SIGSEGV: write through a null pointer$/],
  ['null_read', WIDE_BOARDS, /^crash: SIGSEGV: read through a null pointer$/],
  ['null_call', WIDE_BOARDS, /^crash: SIGSEGV: call through a null pointer \(/],
  ['null_call', ['avr'], /^crash: SIGSEGV: call through a null pointer/, ['leaf']],
  [
    'overflow',
    WIDE_BOARDS,
    /^crash: SIGSEGV: stack overflow, past its 1 MB$/,
    ['descend', 'descend'],
  ],
  ['overflow', ['avr'], /^crash: SIGSEGV: stack overflow, past its 3 KB$/, ['descend']],
  ['large_frame', WIDE_BOARDS, /^crash: SIGSEGV: stack overflow/],
  ['divide', WITH_DIVIDER, /^crash: SIGFPE: division by zero \(HardFault, CFSR DIVBYZERO\)$/],
  ['divide', ['cortex-m0'], /^crash: SIGFPE: division by zero$/],
  ['divide_wide', ARM_BOARDS, /^crash: SIGFPE: division by zero$/],
  ['misaligned', ['cortex-m0'], /^crash: SIGBUS: misaligned read of 4 bytes at 0x\w+[159d] /],
  ['flash_write', WIDE_BOARDS, /^crash: SIGSEGV: write to code or a constant in flash$/],
  ['no_memory', WITH_DIVIDER, /^crash: SIGSEGV: access to 0x70000000, .* CFSR PRECISERR\)$/],
  ['no_memory', ['cortex-m0'], /^crash: SIGSEGV: read of 4 bytes at 0x70000000, where there is no/],
  ['no_memory', RISCV, /^crash: SIGSEGV: read of 0xd0000000, .*\(mcause 5\)$/],
  ['before_null', WIDE_BOARDS, /^crash: SIGSEGV: access through a null pointer$/],
  ['past_ram', WIDE_BOARDS, /^crash: SIGSEGV: access past the end of the board's RAM$/],
  ['trap', WIDE_BOARDS, /^crash: SIGILL: (?:undefined|illegal) instruction/],
  ['aborts', WIDE_BOARDS, /^crash: SIGABRT$/],
  ['unhandled', ARM_BOARDS, /^crash: SIGTRAP: SVC was taken, and the program has no SVC_Handler$/],
  ['unhandled', RISCV, /^crash: SIGSYS: ecall, and the program has no trap handler/],
  ['fault_in_handler', WIDE_BOARDS, /^crash: SIGSEGV: write through a null pointer$/, IN_HANDLER],
  ['lockup', ARM_BOARDS, /^crash: lockup: /, ['HardFault_Handler']],
  ['resets', ARM_BOARDS, /^crash: reset: /],
  ['resets', RISCV, /^crash: power-off: /, []],
  ['hang_in_handler', WIDE_BOARDS, /^timeout: /, IN_HANDLER],
  ['sleeps', WIDE_BOARDS, /^timeout: /],
  ['spins', WIDE_BOARDS, /^timeout: /],
  ['spins', ['avr'], /^timeout: /, ['leaf']],
];

const files = filesOf('programs');
const markedLineOf = (name) =>
  files[`${name}.c`].split('\n').findIndex((line) => line.includes('HERE')) + 1;

for (const board of BOARDS) {
  test.serial(`each fault has its message, line and stack on ${board}`, async (t) => {
    const rows = FAULTS.filter(([, boards]) => boards.includes(board));
    const hangs = rows.filter(([, , verdict]) => verdict.source.startsWith('^timeout'));
    const overrides = hangs.map(([name]) => ({ match: name, timeout: '400ms' }));
    const p = project(t, { ...files, 'kit-rt.json': JSON.stringify({ overrides }) });
    const names = rows.map(([name]) => `${name}.c`);
    const { results } = await p.test([...names, '--tuple', board, '--opt', '0,2']);
    t.is(results.length, 2 * rows.length);
    for (const result of results) {
      const [name, , verdict, stack = CHAIN] = rows.find(([one]) => one === result.case);
      const where = `${name} at ${result.variant}`;
      t.regex(verdictOf(result), verdict, where);
      const functions = functionsOf(result);
      t.deepEqual(functions.slice(functions.length - stack.length), stack, where);
      if (markedLineOf(name) > 0) t.is(result.location?.line, markedLineOf(name), where);
      if (name === 'spins') t.is(result.stdout, 'no end of line', where);
    }
  });
}

test.serial('a fault whose handler only loops is a crash on cortex-m4, and no hang', async (t) => {
  const looping = `${files['divide.c']}\nvoid HardFault_Handler(void) { for (;;) continue; }\n`;
  const p = project(t, { ...files, 'looping.c': looping });
  const { result } = await p.test(['looping.c', '--tuple', 'cortex-m4', '--timeout', '400ms']);
  t.regex(verdictOf(result), /^crash: SIGFPE: division by zero .*, whose handler never returned$/);
  t.deepEqual(functionsOf(result), ['HardFault_Handler', '<exception handler called>', ...CHAIN]);
});

test.serial('a lockup on cortex-m0 is not the abort that a case may expect', async (t) => {
  const p = project(t, { ...files, 'a.c': `// kit: signal SIGABRT\n${files['lockup.c']}` });
  const { result } = await p.test(['a.c', '--tuple', 'cortex-m0']);
  t.regex(verdictOf(result), /^crash: lockup, expected SIGABRT/);
});

for (const board of ['cortex-m4', 'rv32-bare']) {
  test.serial(`debug stops at the case and then at its fault on ${board}`, async (t) => {
    const p = project(t, files);
    const { exitCode, all } = await p.kit(['debug', 'null_write.c', '--tuple', board], {
      stdin: 'pipe',
      input: 'step\ncontinue\nbacktrace\ncontinue\n',
    });
    t.is(exitCode, 0, all);
    t.regex(all, /test_main \(\) at \S*chain\.h:6[^]*middle \(\) at/);
    // gdb prints the cause on its other stream, so it may arrive anywhere among the rest.
    t.regex(all, /write through a null pointer/);
    t.regex(all, /SIGSEGV[^]*#0 .*leaf [^]*#2 .* test_main /);
    t.regex(all, /terminated with signal SIGSEGV/);
  });
}

test.serial(
  'a fault of an unknown kind is no signal, and a late interrupt has its name',
  async (t) => {
    const p = project(t, {
      'unknown.c': `// kit: signal SIGSEGV
void HardFault_Handler(void) { for (;;); }
int test_main(void) { __builtin_trap(); }`,
      'late.c': `int test_main(void) {
  *(volatile unsigned *)0xe000e104 = 1 << 8;
  *(volatile unsigned *)0xe000e204 = 1 << 8;
  for (;;);
}`,
    });
    const run = async (...args) =>
      verdictOf((await p.test([...args, '--timeout', '400ms'])).result);
    t.regex(await run('unknown.c', '--tuple', 'cortex-m0'), /^(?:fail|crash): .*fault/);
    t.regex(await run('late.c', '--tuple', 'cortex-m33'), /^crash: SIGTRAP: Interrupt40 was taken/);
  },
);
