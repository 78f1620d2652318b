import {
  ARCH_FOLDER,
  INCLUDE_FOLDER,
  RUNTIME_FOLDER,
  targetFlags,
} from '../../build/compiler-flags.ts';
import { runStep } from '../../build/run-step.ts';
import { packagePath } from '../../host/package.ts';
import { UserError } from '../../model/errors.ts';
import { machineOf } from '../../platforms/machines.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';

/**
 * Compiles the part of the profiler that is linked into the case, and returns the object's path. As
 * with the runtime, the user's flags are not applied.
 */
export async function buildSampler(toolRunner: ToolRunner, toolchain: Toolchain): Promise<string> {
  const { compiler, tuple } = toolchain;
  if (tuple.board)
    throw new UserError(
      `profile needs Linux's timers, and ${tuple.name} is a board. Choose another --tuple.`,
    );
  if (machineOf(tuple).registerWindows)
    throw new UserError(
      `profile cannot sample through register windows, which ${tuple.name} has. Choose another --tuple.`,
    );
  if (!compiler) {
    throw new UserError(
      `profile needs clang or GCC to build its sampler, and ${tuple.name} has neither. Choose another --tuple.`,
    );
  }
  const object = `${toolRunner.workspace.newFolder()}/sampler.o`;
  const folders = [INCLUDE_FOLDER, `${RUNTIME_FOLDER}/src`, `${ARCH_FOLDER}/${tuple.arch}`];
  const result = await runStep(toolRunner, [
    compiler.path,
    ...targetFlags(toolchain, compiler, toolRunner.root),
    ...folders.map((folder) => `-I${folder}`),
    '-O1',
    '-c',
    packagePath('toolchains/machines/sampler.c'),
    '-o',
    object,
  ]);
  if (!result.ok) throw new UserError(`the sampler does not compile: ${result.summary}`);
  return object;
}
