import { UserError } from '../model/errors.ts';
import type { ProgramSources } from '../model/test.ts';
import { requireExecutor } from '../platforms/choose.ts';
import type { Executor } from '../platforms/executor.ts';
import { locateLibraries } from './libraries.ts';
import type { ToolRunner } from './tool-runner.ts';
import type { Toolchain } from './toolchain.ts';

/** Chooses the executor for a case's program. A hosted one may load the tuple's shared libraries. */
export async function executorFor(
  toolRunner: ToolRunner,
  toolchain: Toolchain,
  { isDynamic, sanitizers }: Pick<ProgramSources, 'isDynamic' | 'sanitizers'>,
): Promise<Executor> {
  const { tuple, mode, compiler } = toolchain;
  if (isDynamic && tuple.own?.link.hosted)
    throw new UserError(
      `"toolchains.${tuple.name}.hostedLink" decides how its programs link, so neither "link dynamic" nor --sanitize address can. Drop one or the other.`,
    );
  if (mode === 'hosted' && tuple.packages)
    return requireExecutor(tuple, { libraryRoot: tuple.packages.root, sanitizers });
  const mayLoad =
    isDynamic || (mode === 'hosted' && !tuple.own?.sysroot && !tuple.own?.link.hosted);
  if (!compiler || !mayLoad) return requireExecutor(tuple);
  const { libraryRoot } = await locateLibraries(toolRunner, { ...toolchain, compiler });
  return requireExecutor(tuple, { libraryRoot, isStatic: !isDynamic, sanitizers });
}
