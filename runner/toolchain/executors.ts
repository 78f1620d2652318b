import { UserError } from '../model/errors.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { ProgramSources } from '../model/test.ts';
import type { Tuple } from '../model/tuple.ts';
import { packagedQemuOf, requireExecutor } from '../platforms/choose.ts';
import type { Executor } from '../platforms/executor.ts';
import { hostLibrariesFor } from '../platforms/linux/host-libraries.ts';
import { prefixHiding } from '../platforms/linux/library-prefix.ts';
import { crossToolsOf } from './cross/cross-tools.ts';
import type { ToolRunner } from './tool-runner.ts';
import type { Toolchain } from './toolchain.ts';

/** Gives the tuple the options that its qemu needs for these sanitizers. */
export function tupleFor(tuple: Tuple, sanitizers: Sanitizer[] = []): Tuple {
  const options = sanitizers.includes('address') && tuple.addressSanitizer?.qemuOptions;
  return options && packagedQemuOf(tuple)
    ? { ...tuple, emulator: [...tuple.emulator, ...options] }
    : tuple;
}

/** Chooses the executor for a case's program. A dynamic one needs the tuple's shared libraries. */
export async function executorFor(
  toolRunner: ToolRunner,
  toolchain: Toolchain,
  { isDynamic, sanitizers }: Pick<ProgramSources, 'isDynamic' | 'sanitizers'>,
): Promise<Executor> {
  const { tuple } = toolchain;
  if (!isDynamic) return staticExecutorFor(toolRunner, toolchain);
  if (tuple.own?.link.hosted) {
    throw new UserError(
      `"toolchains.${tuple.name}.hostedLink" decides how its programs link, so neither "link dynamic" nor --sanitize address can. Drop one or the other.`,
    );
  }
  return requireExecutor(tupleFor(tuple, sanitizers), await libraryRootOf(toolRunner, toolchain));
}

/** A static glibc has a loader too, which must not take the host's libraries for the tuple's. */
async function staticExecutorFor(toolRunner: ToolRunner, toolchain: Toolchain): Promise<Executor> {
  const { tuple, mode } = toolchain;
  const mayLoad = mode === 'hosted' && !tuple.own?.sysroot && !tuple.own?.link.hosted;
  const hasOwnLibraries = mayLoad && (await libraryRootOf(toolRunner, toolchain)) !== undefined;
  const libraries = hasOwnLibraries ? hostLibrariesFor(tuple) : [];
  return requireExecutor(tuple, libraries.length > 0 ? prefixHiding(libraries) : undefined);
}

async function libraryRootOf(
  toolRunner: ToolRunner,
  toolchain: Toolchain,
): Promise<string | undefined> {
  const { tuple } = toolchain;
  // Only the link matters here, and the driver does that even for a tuple with its own compiler.
  const linking = { ...tuple, own: tuple.own && { ...tuple.own, compile: undefined } };
  return (await crossToolsOf(toolRunner, { ...toolchain, tuple: linking })).libraryRoot;
}
