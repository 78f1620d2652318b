// Text that a case prints or has in its source may look like a failure of qemu, the compiler or the
// disk. It must not change the verdict.
import test from 'ava';
import { byName, EXECUTABLE, hosted, returning, verdicts, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { qemuFor } from '../helpers/tools.js';

test.serial("a case that prints qemu's messages is judged by how it ends", async (t) => {
  const saying = (text, ending) => hosted(`fputs("${text}\\n", stderr); ${ending}`);
  const p = project(t, {
    'cases/glib.c': saying('ERROR:list.c:12:grow: assertion failed', 'abort();'),
    'cases/faults.c': saying('qemu-x86_64: QEMU internal SIGSEGV', 'return *(volatile int *)0;'),
    'cases/returns.c': saying('qemu: fatal: no', 'return 1;'),
    'cases/leaves.c': saying('qemu: fatal: no', 'syscall(231, 1);'),
  });
  const { results, exitCode } = await p.test(X64);
  t.like((await p.test(['--tuple', 'rv64', '--filter', 'glib'])).result, { status: 'crash' });
  t.deepEqual(verdicts(results), {
    glib: 'crash: SIGABRT',
    faults: 'crash: SIGSEGV',
    returns: 'fail: check 1',
    leaves: 'fail: exit 1',
  });
  t.true(byName(results, 'glib').threads[0].frames.some((frame) => frame.function === 'main'));
  t.is(exitCode, 1);
});

test.serial('an error that quotes a full disk or a crash is an ordinary build error', async (t) => {
  const p = project(t, {
    'cases/disk.c': returning('gone /* No space left on device */'),
    'cases/disk_error.c': returning(42, '#error No space left on device'),
    'cases/crash.c': returning(
      42,
      '// kit: build-error signal\n#error clang frontend command failed due to signal PLEASE submit a bug report',
    ),
  });
  const { results, exitCode, report } = await p.test(X64);
  t.like(results, [{ status: 'pass' }, { status: 'build-error' }, { status: 'build-error' }]);
  t.like(report, { complete: true, problems: undefined });
  t.is(exitCode, 1);
});

test.serial('build-error matches errors and their notes, and nothing around them', async (t) => {
  const unlinked = (pattern, head = '') =>
    returning('gone()', `// kit: build-error ${pattern}\nint gone(void);\n${head}`);
  const p = project(t, {
    'cases/overflow.c': unlinked('overflow'),
    'cases/warned.c': unlinked('careful', '#warning careful'),
    'cases/message.c': unlinked('hello', '#pragma message("hello")'),
    'cases/quoted.c': returning('gone /* marker */', '// kit: build-error marker'),
    'cases/symbol.c': unlinked('undefined (symbol|reference).*gone'),
    'cases/note.c': returning(42, '// kit: build-error previous def\nint n = 1;\nint n = 2;'),
    'cases/crashed.c': returning(42, '// kit: build-error .\n#pragma clang __debug crash'),
  });
  const statusesOf = async (...args) =>
    Object.fromEntries(
      (await p.test([...X64, ...args])).results.map((one) => [one.case.slice(6), one.status]),
    );
  const refusals = {
    overflow: 'build-error',
    message: 'build-error',
    warned: 'build-error',
    quoted: 'build-error',
  };
  const expected = { ...refusals, symbol: 'pass', note: 'pass' };
  t.deepEqual(await statusesOf(), { ...expected, crashed: 'build-error' });
  t.deepEqual(await statusesOf('--cc', 'gcc', '--exclude', 'crashed'), expected);
});

test.serial('a check that fails in a fork outweighs the signal that was expected', async (t) => {
  const p = project(t, {
    'cases/a.c': hosted(
      'if (!fork()) KIT_CHECK(3, 0); wait(0); abort();',
      '// kit: signal SIGABRT\n#include <kit/check.h>\n#include <sys/wait.h>',
    ),
  });
  t.deepEqual(verdicts((await p.test(X64)).results), { a: 'fail: check 3' });
});

test.serial('a qemu that fails in the middle of a case is still an error', async (t) => {
  const p = project(t, { 'cases/dies.c': hosted('return 0;', '// kit: signal SIGABRT') });
  p.write(
    'bin/qemu-x86_64',
    `#!/bin/sh
case "$*" in *dies*) printf 'kit-rt started\\n' >&3; echo 'ERROR:tcg.c:1:gen: no' >&2; kill -ABRT $$;; esac
exec ${qemuFor('x86_64')} "$@"\n`,
    EXECUTABLE,
  );
  const env = { PATH: `${p.path('bin')}:${process.env.PATH}` };
  const { result, exitCode } = await p.test(X64, { env });
  t.regex(`${result.status}: ${result.message}`, /^error: .*tcg\.c/);
  t.is(exitCode, 2);
});
