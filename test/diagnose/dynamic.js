import { execa } from 'execa';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { findExecutor } from '../../runner/platforms/choose.ts';
import { dumpCore, writesGuestCore } from '../../runner/platforms/linux/cores.ts';
import { launchIn, programs, scratchFolder, tupleNamed } from '../helpers/programs.js';

/**
 * Builds `programs/dynamic/` as a position-independent program, a library that it finds through
 * `$ORIGIN`, and if asked a plug-in. Gives the `Launch` of the program.
 */
export async function buildDynamic(t, tupleName, flags = [], { hasPlugin } = {}) {
  const tuple = tupleNamed(tupleName);
  const folder = scratchFolder(t);
  mkdirSync(path.join(folder, 'lib'));
  const compile = (compiler, source, output, ...rest) =>
    execa(
      compiler,
      [
        [`--target=${tuple.triple}`, ...tuple.flags, '-g', '-fPIC', '-fuse-ld=lld'],
        ['-fno-omit-frame-pointer', '-fno-optimize-sibling-calls', '-fno-builtin', ...flags],
        [path.join(programs, 'dynamic', source), '-o', output, ...rest],
      ].flat(),
      { cwd: folder },
    );
  await compile('clang-19', 'scenarios.c', 'lib/libscenarios.so', '-shared');
  if (hasPlugin) await compile('clang++-19', 'plugin.cpp', 'lib/plugin.so', '-shared');
  await compile(
    'clang-19',
    'main.c',
    'program',
    '-pie',
    '-Llib',
    '-lscenarios',
    '-Wl,-rpath,$ORIGIN/lib',
  );

  // The host's own libraries have no such folder.
  const libraryRoot = [`/usr/${tuple.gnuTriple}`].find(existsSync);
  const executor = findExecutor(tuple, { libraryRoot });
  const program = path.join(folder, 'program');
  return { tuple, executor, program, args: [], env: [], cwd: folder, timeoutMs: 60_000 };
}

/** Runs a program in `launch.cwd` until it crashes or times out. Gives its ending and its core. */
export async function runInFolder(workspace, launch, wrapper = []) {
  const { executor, program, args, env, cwd, timeoutMs, tuple } = launch;
  const before = readdirSync(cwd);
  const { ending } = await launchIn(
    workspace,
    [...wrapper, ...executor.emulator, program, ...args],
    {
      cwd,
      env: Object.fromEntries(env),
      timeoutMs,
      coreBytes: writesGuestCore(tuple) ? 1 << 28 : 0,
      onDeadline: dumpCore,
    },
  ).finished;
  const core = readdirSync(cwd).find((name) => name.startsWith('qemu_') && !before.includes(name));
  return { ending, coreFile: core && path.join(cwd, core) };
}
