import { execa } from 'execa';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findExecutor } from '../../runner/platforms/choose.ts';
import { Workspace } from '../../runner/host/process/workspace.ts';
import { WorkerPool } from '../../runner/host/worker-pool.ts';
import { dumpCore, writesGuestCore } from '../../runner/platforms/linux/cores.ts';
import { StackReader } from '../../runner/diagnose/stacks/reader.ts';
import { repoRoot } from './project.js';

export const programs = path.join(repoRoot, 'test/diagnose/programs');

export const tupleNamed = (name) => ({
  name,
  ...JSON.parse(readFileSync(path.join(repoRoot, `toolchains/${name}.json`), 'utf8')),
});

/** The tuples of the group `all`. */
export const TUPLES = readdirSync(path.join(repoRoot, 'toolchains'))
  .filter((name) => name.endsWith('.json'))
  .map((name) => path.basename(name, '.json'))
  .filter((name) => !tupleNamed(name).group && !tupleNamed(name).muslFormOf);

/** Reads the named files of `programs/` and their shared header, in the form `project` takes. */
export const sources = (...names) =>
  Object.fromEntries(
    ['common.h', ...names].map((name) => [name, readFileSync(path.join(programs, name))]),
  );

export const namesOf = (thread) => thread.frames.map((frame) => frame.function);

export function scratchFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), 'kit-test-'));
  t.teardown(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Builds a file of `programs/` with clang, not kit-rt, and gives the `Launch` that runs it. */
export async function build(t, tupleName, file, flags = []) {
  const tuple = tupleNamed(tupleName);
  const text = readFileSync(path.join(programs, file), 'utf8');
  const directive = (key) => new RegExp(`^// kit: ${key}(.*)`, 'm').exec(text)?.[1].trim();
  const program = path.join(scratchFolder(t), 'program');
  const mode =
    directive('hosted') === undefined
      ? [
          ...tuple.freestandingFlags,
          '-ffreestanding',
          '-fno-pic',
          '-nostdlib',
          '-Wl,-e,_start',
          '-include',
          'start.h',
        ]
      : [];
  await execa(
    file.endsWith('.cpp') ? 'clang++-19' : 'clang-19',
    [
      [`--target=${tuple.triple}`, ...tuple.flags, ...mode, '-g', '-static', '-fuse-ld=lld'],
      ['-fno-omit-frame-pointer', '-fno-optimize-sibling-calls'],
      directive('cflags')?.split(' ') ?? [],
      [...flags, file, '-o', program],
    ].flat(),
    { cwd: programs },
  );

  const timeoutMs = 1000 * parseFloat(directive('timeout') ?? '60');
  return { tuple, executor: findExecutor(tuple), program, args: [], env: [], timeoutMs };
}

export function newReader(t, options = {}) {
  const workspace = new Workspace();
  const workers = new WorkerPool(1);
  const reader = new StackReader(workspace, workers, { root: programs, maxFrames: 64, ...options });
  t.teardown(async () => {
    await workers.close();
    await workspace.close();
  });
  return { workspace, reader };
}

export const SEGV = { kind: 'signalled', signal: 'SIGSEGV' };
export const HANG = { kind: 'timed-out' };

/** Starts a command through the supervisor, as kit-rt starts a test program. */
export function launchIn(workspace, command, options) {
  return workspace.launch(command, { cwd: '/', env: {}, keepsRecord: true, ...options });
}

/** Runs a program until it crashes or times out. Gives its ending, and its core file if any. */
export async function runToDeath(workspace, launch) {
  const cwd = workspace.newFolder();
  const { ending } = await launchIn(workspace, [...launch.executor.emulator, launch.program], {
    cwd,
    timeoutMs: launch.timeoutMs,
    coreBytes: writesGuestCore(launch.tuple) ? 1 << 28 : 0,
    onDeadline: dumpCore,
  }).finished;
  const core = readdirSync(cwd).find((name) => name.startsWith('qemu_'));
  return { death: ending, coreFile: core && path.join(cwd, core) };
}
