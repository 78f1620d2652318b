import test from 'ava';
import { EXECUTABLE, refused, returning, verdicts } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { qemuFor } from '../helpers/tools.js';

const configWith = (mine) =>
  JSON.stringify({ tuples: 'mine', toolchains: { mine: { extends: 'x64', ...mine } } });

/** Prints its arguments, and runs the word after `-kernel`. */
const BOARD = `#!/bin/sh
echo "$@"
while [ "$1" != -kernel ]; do shift; done
exec ${qemuFor('x86_64')} "$2"
`;

test.serial('an emulator gets the program and the CPU only where it asks for them', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  p.write('qemu-system-board', BOARD, EXECUTABLE);
  async function run(words, ...args) {
    p.write('kit-rt.json', configWith({ emulator: `./qemu-system-board ${words}` }));
    const { result, stderr } = await p.test(args);
    t.is(result.status, 'pass');
    return { line: result.stdout.trim().replace(/\S*\/\S*/, 'PROGRAM'), stderr };
  }
  const appended = await run('-kernel', '--cpu', 'max', '--strace');
  t.is(appended.line, '-kernel PROGRAM');
  t.regex(appended.stderr, /has no \{cpu\}, so --cpu has no effect/);
  const placed = '-cpu {cpu} -kernel {program} -quiet';
  t.is((await run(placed, '--cpu', 'max')).line, '-cpu max -kernel PROGRAM -quiet');
  t.is((await run(placed)).line, '-kernel PROGRAM -quiet');
  p.write('kit-rt.json', configWith({ emulator: 'board {progam}' }));
  refused(t, await p.kit(['test']), /unknown placeholder \{progam\}.*\{program\}/);
});

const LAYOUT = `MEMORY { ram : ORIGIN = 0x400000, LENGTH = 1M }
SECTIONS {
  .text : { *(.text*) *(.rodata*) } > ram
  .data ALIGN(4K) : { *(.data*) *(.bss*) } > ram
  ${['preinit', 'init', 'fini'].map((list) => `__${list}_array_start = .; __${list}_array_end = .;`).join(' ')}
}`;

/** Tells the case that it ran, and goes on to the runtime's own start. */
const RESET = `.globl reset
reset: movl $42, seen(%rip)
  jmp _start
.section .note.GNU-stack,"",%progbits
`;

for (const linker of ['lld', 'bfd'])
  test.serial(`with ${linker}, a script's entry counts, and so does its error`, async (t) => {
    const p = project(t, {
      'kit-rt.json': configWith({ ldflags: `-fuse-ld=${linker} -Wl,--build-id=none -T board.ld` }),
      'board.ld': `INCLUDE entry.ld\n${LAYOUT}`,
      'entry.ld': 'ENTRY(reset)',
      'reset.S': RESET,
      'cases/fits.c': returning('seen', '// kit: sources ../reset.S\nint seen = 3;'),
      'cases/large.c': returning('large[1]', 'volatile char large[2 << 20];'),
    });
    const { fits, large } = verdicts((await p.test()).results);
    t.is(fits, 'pass');
    t.regex(large, /^build-error: .*section .*region .ram/);
    p.write('entry.ld', '/* ENTRY(reset) */');
    t.is((await p.test(['cases/fits.c'])).result.message, 'check 3');
  });
