import test from 'ava';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { which } from '../../../runner/host/process/which.ts';
import { runUnderGdb } from '../../../runner/platforms/linux/gdb/debugger.ts';
import { newReader, programs } from '../../helpers/programs.js';
import { buildDynamic } from '../dynamic.js';

// x86 needs both a sysroot and an addition to qemu's description of the registers.
test(`gdb stops at main, and finds the libraries of the system and of the project`, async (t) => {
  const { workspace } = newReader(t);
  const built = await buildDynamic(t, 'x86', [], { hasPlugin: true });
  const [gdb, log] = ['gdb-multiarch', 'log'].map((name) => path.join(built.cwd, name));
  const commands = `-ex continue -ex backtrace -ex 'info sharedlibrary' -ex kill`;
  const real = which('gdb-multiarch');
  // kit-rt first asks gdb, with -nx, whether it knows the architecture.
  const script = `#!/bin/sh\n[ "$1" = -nx ] && exec ${real} "$@"\nexec ${real} -nx -batch "$@" ${commands} >'${log}' 2>&1\n`;
  writeFileSync(gdb, script, { mode: 0o755 });
  process.env.PATH = `${built.cwd}:${process.env.PATH}`;

  const env = [['LD_LIBRARY_PATH', path.join(built.cwd, 'lib')]];
  const status = await runUnderGdb(
    workspace,
    { ...built, env, args: ['plugin', 'plugin.so'] },
    {
      cwd: programs,
      entryPoint: 'main',
      sourceFolders: [],
      onOutput() {},
      signal: new AbortController().signal,
    },
  );
  const text = readFileSync(log, 'utf8');
  t.is(status, 0, text);
  t.regex(text, /Temporary breakpoint 1, main \(.*\) at .*main\.c:\d+/);
  t.regex(text, /in abort \(\) from .*libc\.so\.6/);
  t.regex(text, /in plugin::fail \(code=1\) at .*plugin\.cpp:4/);
  t.regex(text, /Yes +\S+libscenarios\.so/);
});
