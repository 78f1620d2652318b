import test from 'ava';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { which } from '../../runner/host/process/which.ts';
import { EXECUTABLE, hosted, refused, returning, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { qemuFor } from '../helpers/tools.js';

let folders = 0;

/** Gives the options for a run whose PATH has these tools and no others. */
function withOnly(p, tools) {
  const bin = p.path(`bin${folders++}`);
  mkdirSync(bin);
  for (const tool of tools) symlinkSync(which(tool), `${bin}/${tool}`);
  return { env: { PATH: bin } };
}

const QEMU = path.basename(qemuFor('riscv64'));

test.serial('a missing tool is named with its fix', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  const run = (command, tools) => p.kit([command, '--tuple', 'rv64'], withOnly(p, tools));
  refused(t, await run('test', ['ld.lld-19', QEMU]), /needs clang.*kit-rt setup --tuple rv64/);
  refused(t, await run('test', ['clang-19', QEMU]), /needs the linker lld.*kit-rt setup/);
  refused(
    t,
    await run('test', ['clang-19', 'ld.lld-19']),
    /needs the emulator qemu-riscv64.*kit-rt setup/,
  );
  refused(t, await p.kit(['test', '--cc', 'no-such-cc']), /no-such-cc was not found/);
  refused(t, await p.kit(['test', '--cc', 'true']), /does not answer --version as clang or GCC/);

  const doctor = await run('doctor', ['clang-19', 'ld.lld-19']);
  t.regex(doctor.stdout, /FAULT freestanding: .*qemu-riscv64.*kit-rt setup --tuple rv64/);
  t.is(doctor.exitCode, 2);
  t.is((await run('list', [])).stdout, 'cases/a  rv64  O0');
});

test.serial('a compiler or linker that does not work is passed over', async (t) => {
  const p = project(t, { 'cases/a.c': hosted('') });
  const options = withOnly(p, ['clang-19', 'ld.lld-19', QEMU]);
  const broken = (version) =>
    `#!/bin/sh\n[ "$1" = --version ] && echo "${version}" && exit\necho "${version}" >> "${p.path('tried')}"\necho "error: out of order" >&2; exit 1\n`;
  p.write(`bin${folders - 1}/clang`, broken('clang version 99'), EXECUTABLE);
  p.write(`bin${folders - 1}/ld.lld`, broken('LLD 99'), EXECUTABLE);
  const { result, report } = await p.test(['--tuple', 'rv64'], options);
  t.is(result.status, 'pass');
  t.regex(Object.values(report.suites[0].tools).join(), /clang version 19.*LLD 19/);
  t.regex(p.read('tried'), /^clang version 99$/m);
  t.regex(p.read('tried'), /^LLD 99$/m);
  refused(
    t,
    await p.kit(['test', '--tuple', 'rv64', '--cc', 'clang'], options),
    /no installed toolchain[^]*out of order/,
  );
});

test.serial('doctor and tuples say what works here', async (t) => {
  const p = project(t);
  const doctor = await p.kit(['doctor', '--tuple', 'x64,rv32']);
  t.regex(
    doctor.stdout,
    /x64.*\n +ok +freestanding\n +ok +hosted\n[^]*rv32.*\n +ok +freestanding\n +skip +hosted: .*glibc/,
  );
  t.is(doctor.exitCode, 0);
  const tuples = JSON.parse((await p.kit(['tuples', '--json'])).stdout);
  t.is(tuples.filter((one) => one.ready).length, 14);
  // Only some systems have a glibc for la64.
  t.deepEqual(
    tuples.filter((one) => !one.hostedReady && one.name !== 'la64').map((one) => one.name),
    ['aa64be', 'rv32'],
  );
});

const START = `.globl _start
_start: call test_main
  mov %eax, %edi
  mov $231, %eax
  syscall
.section .note.GNU-stack,"",%progbits
`;

test.serial('a tuple can bring its own commands, runtime and emulator', async (t) => {
  const mine = {
    extends: 'x64',
    compile: './odd-cc from:{input} to:{output}',
    link: ['ld.lld-19', '{inputs}', '-o', '{output}'],
    emulator: './emulate',
    runtime: 'start.S',
    traits: ['odd', '!libc'],
  };
  const p = project(t, {
    'kit-rt.json': JSON.stringify({ tuples: 'mine', toolchains: { mine } }),
    'start.S': START,
    'cases/a.c': returning('N', '// kit[odd+x64]: exit 5'),
    'cases/b.c': returning(1),
    'cases/c.c': hosted(''),
    'cases/c.expected': '',
  });
  p.write('emulate', `#!/bin/sh\necho emulated\nexec ${qemuFor('x86_64')} "$@"\n`, EXECUTABLE);
  p.write(
    'odd-cc',
    '#!/bin/sh\nexec clang-19 --target=x86_64-linux-gnu -DN=$(cat n) -c "${1#from:}" -o "${2#to:}"\n',
    EXECUTABLE,
  );
  p.write('n', '5');
  const { results } = await p.test();
  t.deepEqual(verdicts(results), {
    a: 'pass',
    b: 'fail: check 1',
    c: 'skip: mine runs no hosted cases: kit-rt.json takes it away',
  });
  t.is(results[0].stdout, 'emulated\n');
  // Nothing says what the compiler reads, so nothing is cached.
  p.write('n', '6');
  t.is((await p.test(['--changed'])).result.exitCode, 6);
  refused(
    t,
    await p.kit(['test', '--cflags=-DX']),
    /"toolchains.mine" has no place for -DX. Add \{cflags\}/,
  );
});

test.serial('a tuple can bring its own sysroot and flags', async (t) => {
  const mine = {
    extends: 'x64',
    sysroot: 'root',
    flags: '-DFLAG=2 -iwithsysroot /inc',
    traits: '!libgcc',
  };
  const p = project(t, {
    'kit-rt.json': JSON.stringify({ toolchains: { mine } }),
    'root/inc/n.h': '#define N 40',
    'cases/a.c': returning('N + FLAG', '#include <n.h>'),
  });
  const { results } = await p.test(['--tuple', 'mine', ...X64]);
  t.deepEqual(
    results.map((one) => one.status),
    ['pass', 'build-error'],
  );
});
