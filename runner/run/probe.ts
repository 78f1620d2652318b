import { RuntimeBuildError } from '../build/runtime.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { Emulator } from '../execute/find-executor.ts';
import { execute } from '../execute/qemu/qemu-user.ts';
import { digestOf, stampOf } from '../host/cache/digest.ts';
import { packagePath } from '../host/package.ts';
import { defaultExpectation, judgeEnding } from '../judge/ending.ts';
import type { Engine } from './engine.ts';

export interface Fault {
  stage: 'build' | 'run';
  reason: string;
}

const PROBES = { freestanding: 'toolchains/probe.c', hosted: 'toolchains/probe-hosted.c' };
const PROBE_TIMEOUT_MS = 10_000;

/** Builds and runs a tiny program. A success is remembered for as long as nothing behind it changes. */
export async function probe(
  engine: Engine,
  toolchain: Toolchain,
  emulator: Emulator,
): Promise<Fault | undefined> {
  const { builder, cache, settings, slots, workspace } = engine;
  const { tuple, mode } = toolchain;
  // The run's own level, so that what is learnt of the compiler here serves the cases too.
  const opt = settings.opts[0] ?? '0';
  const build = await builder.plan({
    toolchain,
    opt,
    files: [packagePath(PROBES[mode])],
    cflags: [],
    ldflags: [],
  });
  const key =
    build.key && digestOf('probe', build.key, emulator.command, stampOf(emulator.command[0] ?? ''));
  if (key && cache.get(key)) return undefined;

  try {
    await build.prepare();
    return await slots.use('run', async () => {
      const program = await build.finish(workspace.newFolder());
      if (program.kind === 'not-built') return { stage: 'build', reason: program.summary };
      const { outcome } = await execute(
        workspace,
        {
          tuple,
          ...emulator,
          emulator: emulator.command,
          program: program.file,
          args: [],
          env: {},
          timeoutMs: PROBE_TIMEOUT_MS,
        },
        {
          folder: workspace.newPath(),
          reportsStatus: program.reportsStatus,
          isHosted: mode === 'hosted',
        },
      );
      const { status, message } = judgeEnding(outcome, defaultExpectation(mode), mode);
      if (status !== 'pass') return { stage: 'run', reason: message };
      if (key) cache.put(key, true);
      return undefined;
    });
  } catch (error) {
    if (error instanceof RuntimeBuildError) return { stage: 'build', reason: error.message };
    throw error;
  }
}
