import test from 'ava';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runUnderGdb } from '../../../runner/platforms/linux/gdb/debugger.ts';
import { newReader, programs } from '../../helpers/programs.js';
import { buildDynamic } from '../dynamic.js';

// x86 needs both a sysroot and an addition to qemu's description of the registers.
test(`gdb stops at main, and finds the libraries of the system and of the project`, async (t) => {
  const { workspace } = newReader(t);
  const built = await buildDynamic(t, 'x86', [], { hasPlugin: true });
  const [gdb, log] = ['gdb', 'log'].map((name) => path.join(built.cwd, name));
  const commands = `-ex continue -ex backtrace -ex 'info sharedlibrary' -ex kill`;
  const script = `#!/bin/sh\nexec gdb-multiarch -nx -batch "$@" ${commands} >'${log}' 2>&1\n`;
  writeFileSync(gdb, script, { mode: 0o755 });

  const env = [['LD_LIBRARY_PATH', path.join(built.cwd, 'lib')]];
  const status = await runUnderGdb(
    workspace,
    { ...built, env, args: ['plugin', 'plugin.so'] },
    {
      gdb,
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
