// Nothing tells what a wrapper reads or runs, so nothing that went through one is reused.
import test from 'ava';
import { execa } from 'execa';
import { which } from '../../runner/host/process/which.ts';
import { EXECUTABLE, returning, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { CLANG, llvm, qemuFor } from '../helpers/tools.js';

/** Passes once with `N=42`, and must then see `N=1`, though no file has changed. */
async function noticesVariable(t, p, args) {
  const run = (N) =>
    p.test([...args, '--changed'], { env: { N, PATH: `${p.path('bin')}:${process.env.PATH}` } });
  t.is((await run('42')).exitCode, 0);
  t.like((await run('1')).results, [{ status: 'fail', exitCode: 1 }]);
}

const script = (p, file, body) => p.write(file, `#!/bin/sh\n${body}\n`, EXECUTABLE);

test.serial('a compiler wrapper that runs a script from PATH', async (t) => {
  const p = project(t, { 'cases/a.c': returning('N') });
  script(p, 'cc', 'exec inner "$@"');
  script(p, 'bin/inner', `exec ${CLANG} -DN=$N "$@"`);
  await noticesVariable(t, p, [...X64, '--cc', './cc']);
});

for (const compiler of [CLANG, 'gcc']) {
  test.serial(`a compiled wrapper of ${compiler}`, async (t) => {
    const p = project(t, { 'cases/a.c': returning('N') });
    const input = `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>
      int main(int argc, char **argv) {
        char define[99], *words[999] = {"${which(compiler)}", define};
        sprintf(define, "-DN=%s", getenv("N"));
        for (int at = 1; at < argc; at++) words[at + 1] = argv[at];
        return execv(words[0], words);
      }`;
    await execa('gcc', ['-xc', '-', '-o', p.path('cc')], { input });
    await noticesVariable(t, p, [...X64, '--cc', './cc']);
  });
}

test.serial('a linker wrapper', async (t) => {
  const p = project(t, { 'cases/a.c': returning('(long)n', 'extern char n[];') });
  script(p, 'ld', `exec ${llvm('ld.lld')} --defsym=n=$N "$@"`);
  await noticesVariable(t, p, [...X64, `--ldflags=--ld-path=${p.path('ld')}`]);
});

test.serial('an emulator wrapper', async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  script(p, 'bin/qemu-x86_64', `${qemuFor('x86_64')} "$@"; . "\${0%/*}/ending"`);
  const env = { PATH: `${p.path('bin')}:${process.env.PATH}` };
  p.write('bin/ending', 'exit 42');
  t.is((await p.test(X64, { env })).exitCode, 0);
  p.write('bin/ending', 'exit 1');
  t.like((await p.test([...X64, '--changed'], { env })).results, [{ status: 'fail', exitCode: 1 }]);
});

test.serial("a new file in the built-in folders of a tuple's own command", async (t) => {
  const compile = './cc -MD -MF {depfile} -c {input} -o {output}';
  const p = project(t, {
    'cases/a.c': returning('N', '#include <n.h>'),
    'late/n.h': '#define N 42',
    'kit-rt.json': JSON.stringify({
      tuples: 'own',
      toolchains: { own: { extends: 'x64', compile, tools: ['late'] } },
    }),
  });
  script(p, 'cc', `exec ${CLANG} -Iearly -Ilate "$@"`);
  t.is((await p.test()).exitCode, 0);
  p.write('early/n.h', '#define N 1');
  t.like((await p.test(['--changed'])).results, [{ exitCode: 1 }]);
});
