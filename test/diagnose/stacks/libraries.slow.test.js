import test from 'ava';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { hasCores } from '../../helpers/cores.js';
import { namesOf, newReader, programs, SEGV } from '../../helpers/programs.js';
import { buildDynamic, runInFolder } from '../dynamic.js';

const LIBRARY = 'lib/libscenarios.so';
const HANGS = { timeoutMs: 1000 };

/**
 * Each scenario has its changes to the launch, and a pattern for the functions of its threads.
 * `...` stands for one or more frames in the system's libraries.
 */
const SCENARIOS = {
  measures: [{}, '... measures run_scenario main'],
  copies: [{}, '... copies run_scenario main'],
  prints: [{}, '... prints run_scenario main'],
  asserts: [{}, '... asserts run_scenario main'],
  frees_twice: [{}, '... frees_twice run_scenario main'],
  sorts: [{}, 'compare ... sorts run_scenario main'],
  raises: [{}, 'handler <signal handler called> ... raises run_scenario main'],
  starts_thread: [{}, 'worker ... | ... starts_thread run_scenario main'],
  spins: [HANGS, 'spins run_scenario main'],
  sleeps: [HANGS, '... sleeps run_scenario main'],
  deadlocks: [HANGS, '... deadlocks run_scenario main | ... rival ...'],
  constructor: [{ env: [['CRASH_EARLY', '1']] }, 'prepare ...'],
  plugin: [{}, '... plugin::fail(int) plugin_entry use_plugin main'],
};

/** Every tuple meets each way in which a walk can end. The other scenarios are shared out. */
const PLAN = [
  ['aa64', '-O0', 'spins'],
  ['arm', '-O2', 'prints copies plugin'],
  ['thumb', '-O0', 'raises'],
  ['mips', '-O2', 'prints sorts'],
  ['ppc64le', '-O2', 'sorts'],
  ['rv64', '-O2', 'prints frees_twice deadlocks'],
  ['s390x', '-O0', 'asserts'],
  ['x64', '-O2', 'measures'],
  ['x86', '-O2', 'sleeps'],
];

const isSystem = ({ library = '' }) => /^(libc|libstdc\+\+|ld[\w-]*)\.so/.test(library);

const outlineOf = ({ frames }) =>
  frames
    .map((frame) => (isSystem(frame) ? '...' : frame.function))
    .filter((name, index, all) => name !== '...' || all[index - 1] !== name)
    .join(' ');

async function stacksOf({ workspace, reader }, launch) {
  const { ending, coreFile } = await runInFolder(workspace, launch);
  return reader.read({ launch, ending, coreFile });
}

for (const [tuple, level, own] of PLAN) {
  test.serial(`walks through shared libraries on ${tuple} at ${level}`, async (t) => {
    const tools = newReader(t);
    const names = ['starts_thread', 'constructor', ...own.split(' ')];
    const built = await buildDynamic(t, tuple, [level], { hasPlugin: names.includes('plugin') });
    for (const name of names) {
      const [changes, outline] = SCENARIOS[name];
      const args = name === 'plugin' ? [name, './lib/plugin.so'] : [name];
      const { threads } = await stacksOf(tools, { ...built, args, ...changes });
      t.is(threads.map(outlineOf).join(' | '), outline, name);
      for (const { stop } of threads) t.is(stop, 'completed', name);
      // Of the code that starts a thread, only `start_thread` is shown.
      if (name === 'starts_thread') t.is(threads[0].frames.length, 2);
    }
  });
}

test.serial('a core and a second run give lines, libraries and only true names', async (t) => {
  const { workspace, reader } = newReader(t);
  const built = await buildDynamic(t, 'aa64', ['-O2']);
  const launch = { ...built, args: ['crashes'] };
  const lines = readFileSync(path.join(programs, 'dynamic/scenarios.c'), 'utf8').split('\n');
  const lineOf = (text) => lines.findIndex((line) => line.includes(text)) + 1;
  const own = { file: 'dynamic/scenarios.c', library: 'libscenarios.so' };
  const { coreFile } = await runInFolder(workspace, launch);
  t.is(coreFile !== undefined, hasCores('aa64'));
  for (const core of new Set([coreFile, undefined])) {
    const { threads, note } = await reader.read({ launch, ending: SEGV, coreFile: core });
    t.is(note, core ? undefined : 'from a second run, which crashed too');
    t.like(threads[0].frames, [
      { ...own, function: 'poke', line: lineOf('void poke('), inlined: true },
      { ...own, function: 'crashes', line: lineOf('(crashes)') },
      { ...own, function: 'run_scenario' },
      { file: 'dynamic/main.c', function: 'main', library: undefined },
    ]);
  }

  const aborted = await stacksOf({ workspace, reader }, { ...built, args: ['aborts'] });
  t.deepEqual(namesOf(aborted.threads[0]).slice(0, 4), [null, 'raise', 'abort', 'aborts']);
  t.like(aborted.threads[0].frames[0], { library: 'libc.so.6', file: null });

  const overflowed = await stacksOf({ workspace, reader }, { ...built, args: ['overflows'] });
  t.like(overflowed, { cause: 'stack overflow', threads: [{ stop: 'completed' }] });
});

test.serial('a damaged list or library ends the walk with the reason', async (t) => {
  const tools = newReader(t);
  const built = await buildDynamic(t, 'aa64');
  const [tied] = (await stacksOf(tools, { ...built, args: ['ties_list'] })).threads;
  t.deepEqual(namesOf(tied), ['ties_list', 'run_scenario', 'main']);
  t.regex(tied.stop, /is not in known code, and the loader's list of libraries runs in a circle$/);
  const [cut] = (await stacksOf(tools, { ...built, args: ['cuts_list'] })).threads;
  t.deepEqual(namesOf(cut), [null]);
  t.regex(cut.stop, /list of libraries leads to unreadable memory at 0x10$/);

  // Only a core outlives a change to a library, since a second run would load the new file.
  if (!hasCores('aa64')) return;
  const launch = { ...built, args: ['measures'] };
  const { coreFile } = await runInFolder(tools.workspace, launch);
  const file = path.join(built.cwd, LIBRARY);
  const check = async (reason) => {
    const [{ frames, stop }] = (await tools.reader.read({ launch, ending: SEGV, coreFile }))
      .threads;
    t.is(stop, reason);
    t.like(frames.at(-1), { function: null, library: 'libscenarios.so' });
  };
  copyFileSync(`${built.executor.libraryRoot}/lib/libdl.so.2`, file);
  await check(`${file} is not the library that the program loaded`);
  writeFileSync(file, 'text');
  await check(`cannot read the library ${file}: not an ELF file`);
  rmSync(file);
  await check(`the library ${file} was not found`);
});

test.serial(
  'the core of a program that does not lead its group is read, given its id',
  async (t) => {
    const { workspace, reader } = newReader(t);
    const launch = { ...(await buildDynamic(t, 'aa64')), args: ['crashes'] };
    const { coreFile } = await runInFolder(workspace, launch, ['/bin/sh', '-c', '"$@"; :', 'sh']);
    if (!hasCores('aa64')) return t.is(coreFile, undefined);
    const pid = Number(/_(\d+)\.core$/.exec(coreFile)[1]);
    t.like(await reader.read({ launch, ending: SEGV, coreFile, pid }), {
      note: undefined,
      threads: [{ id: 1 }],
    });
    t.like(await reader.read({ launch, ending: SEGV, coreFile }), {
      note: 'from a second run, which crashed too',
    });
  },
);
