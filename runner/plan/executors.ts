import type { Executor } from '../execute/executor.ts';
import { packagedQemuOf, requireExecutor } from '../execute/find-executor.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { ProgramSources } from '../model/test.ts';
import type { Tuple } from '../model/tuple.ts';
import { crossToolsOf } from '../toolchain/cross/cross-tools.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { UserError } from '../model/errors.ts';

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
  if (!isDynamic) return requireExecutor(tuple);
  if (tuple.own?.link.hosted) {
    throw new UserError(
      `"toolchains.${tuple.name}.hostedLink" decides how its programs link, so neither "link dynamic" nor --sanitize address can. Drop one or the other.`,
    );
  }
  // Only the link matters here, and the driver does that even for a tuple with its own compiler.
  const linking = { ...tuple, own: tuple.own && { ...tuple.own, compile: undefined } };
  const { libraryRoot } = await crossToolsOf(toolRunner, { ...toolchain, tuple: linking });
  return requireExecutor(tupleFor(tuple, sanitizers), libraryRoot);
}
