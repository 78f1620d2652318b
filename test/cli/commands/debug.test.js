import test from 'ava';
import { readdirSync } from 'node:fs';
import { processesNaming, refused, returning } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';
import { qemuFor } from '../../helpers/tools.js';
import { sources } from '../../helpers/programs.js';

test.serial('gdb opens at the entry of the case, with its symbols and source', async (t) => {
  const p = project(t, sources('leaf.c'));
  const { exitCode, all } = await p.kit(['debug', 'leaf.c', '--tuple', 'rv64'], {
    stdin: 'pipe',
    input: 'continue\nbacktrace\nquit\n',
  });
  t.is(exitCode, 0, all);
  t.regex(all, /test_main \(\) at leaf\.c:5\n5\tint test_main/);
  t.regex(all, /SIGSEGV[^]*#0 .*poke [^]*#1 .* relay /);
  t.deepEqual([readdirSync(p.tmp), processesNaming(p.tmp)], [[], []]);
});

test.serial("a case that does not build gives the compiler's message", async (t) => {
  const p = project(t, { 'a.c': returning('missing') });
  refused(t, await p.kit(['debug', 'a.c', '--tuple', 'x64']), /undeclared identifier 'missing'/);
});

test.serial("--strace shows a case's system calls", async (t) => {
  const p = project(t, { 'a.c': returning(42) });
  const { stdout, result } = await p.test(['a.c', '--tuple', 'rv64', '--strace']);
  t.regex(stdout, /exit_group\(42\)/);
  t.regex(result.strace, /exit_group\(42\)/);
});

test.serial(
  'without a gdb stub, debug is refused and a crash says why it has no stack',
  async (t) => {
    const toolchains = { wrapped: { extends: 'x64', emulator: ['env', qemuFor('x86_64')] } };
    const p = project(t, { ...sources('leaf.c'), 'kit-rt.json': JSON.stringify({ toolchains }) });
    const args = ['leaf.c', '--tuple', 'wrapped'];
    refused(t, await p.kit(['debug', ...args]), /debug needs the gdb stub of qemu-user/);
    t.like((await p.test([...args, '--strace'])).result, {
      status: 'crash',
      stackNote: 'none, as the emulator is not qemu-user',
      strace: undefined,
    });
  },
);
