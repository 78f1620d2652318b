import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { readHeader, readSections, readSymbols } from '../../../runner/binary/elf.ts';
import { withWaitingStub } from '../../../runner/platforms/linux/gdb/session.ts';
import { stableName } from '../../../runner/diagnose/stacks/symbols.ts';
import { build, namesOf, newReader, runToDeath } from '../../helpers/programs.js';

/** Maps each program to the outermost functions on the stack of its first reported thread. */
const PROGRAMS = {
  'leaf.c': 'poke relay test_main',
  'no_frame_pointer.c': 'poke padded test_main',
  'null_call.c': 'dispatch test_main',
  'trap.c': 'refuse validate test_main',
  'inlined.c': 'innermost wrapper holder launcher test_main',
  'mutual.c': 'ping pong ping pong ping test_main',
  'dynamic_frame.c': 'poke grow test_main',
  'large_frame.c': 'poke roomy test_main',
  'last_call.c': 'give_up despair test_main',
  'jump_table.c': 'poke select_one test_main',
  'varargs.c': 'gather spread test_main',
  'spin.c': 'await_flag prepare test_main',
  'aborts.c': 'raise abort quit main',
  'asserts.c': '__assert_fail insist main',
  'in_strlen.c': 'measure main',
  'in_printf.c': 'printf show main',
  'in_callback.c': 'qsort_r arrange main',
  'double_free.c': 'free release main',
  'in_handler.c': 'raise provoke main',
  'in_thread.c': 'poke helper start_thread',
  'crossed_locks.c': 'pthread_mutex_lock take main',
  'sleeps.c': 'sleep doze main',
};

/** Gives the function names in gdb's backtrace of each thread, the main thread first. */
function askGdb(workspace, launch, hangs) {
  return withWaitingStub(workspace, launch, {}, async ({ child, socketPath }) => {
    const commands = [
      `target remote ${socketPath}`,
      'handle SIGUSR1 SIGUSR2 nostop',
      ...(hangs ? [`shell (sleep 1; kill -QUIT ${child.pid}) >/dev/null 2>&1 &`] : []),
      'continue',
      'thread apply all -ascending -c backtrace 64',
    ];
    const args = [
      '-nx',
      '-batch',
      launch.program,
      ...commands.flatMap((command) => ['-ex', command]),
    ];
    const { stdout } = await execa('gdb-multiarch', args, {
      reject: false,
      env: { DEBUGINFOD_URLS: '' },
    });
    return stdout
      .split(/^Thread \d+ \(.*\):$/m)
      .slice(1)
      .map((text) =>
        [...text.matchAll(/^#\d+ +(?:0x\w+ (?:\[PAC\] )?in )?(<.*>|\S+)/gm)].map(
          ([, name]) => name,
        ),
      );
  });
}

/**
 * Gives a function that maps a name to its address. glibc has several names for some functions, and
 * gdb and kit-rt need not pick the same one.
 */
function identifier(program) {
  const bytes = readFileSync(program);
  const header = readHeader(bytes);
  const symbols = readSymbols(bytes, header, readSections(bytes, header));
  const addresses = new Map(symbols.map(({ name, value }) => [stableName(name), value]));
  return (name) => addresses.get(stableName(name ?? '??')) ?? name ?? '??';
}

const LAST = ['test_main', 'main', 'start_thread'];

for (const tuple of ['aa64', 'x64', 'rv64']) {
  test(`function names agree with gdb on ${tuple}`, async (t) => {
    const { workspace, reader } = newReader(t);
    const lostByGdb = [];
    for (const [file, ending] of Object.entries(PROGRAMS)) {
      const launch = await build(t, tuple, file);
      const [ours, theirs] = await Promise.all([
        runToDeath(workspace, launch).then(({ death, coreFile }) =>
          reader.read({ launch, ending: death, coreFile }),
        ),
        askGdb(workspace, launch, launch.timeoutMs < 2000),
      ]);
      t.regex(namesOf(ours.threads[0]).join(' '), new RegExp(`(^| )${ending}$`), file);
      t.is(ours.threads.length, theirs.length, file);
      const identify = identifier(launch.program);
      for (const thread of ours.threads) {
        t.is(thread.stop, 'completed', file);
        const names = theirs[thread.id - 1];
        const end = names.findLastIndex((name) => LAST.includes(name));
        if (end < 0) lostByGdb.push(file);
        else
          t.deepEqual(
            namesOf(thread).map(identify),
            names.slice(0, end + 1).map(identify),
            `${file}: ${names}`,
          );
      }
    }
    // Most of riscv64's glibc has no call-frame information.
    t.true(
      new Set(lostByGdb).size <= (tuple === 'rv64' ? 10 : 2),
      `gdb got lost in ${lostByGdb.join()}`,
    );
    t.log(`gdb got lost in: ${lostByGdb.join()}`);
  });
}
