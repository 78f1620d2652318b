import { UserError } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';
import { findExecutor } from '../platforms/choose.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { SourceContext } from './context.ts';

/**
 * Gives a reason to skip the tuple if this `--cpu` belongs to another architecture. A CPU that no
 * emulator knows is a mistake and is not skipped: its tests report the emulator's complaint.
 */
export async function whyCpuIsForeign(
  { settings, toolRunner }: SourceContext,
  tuple: Tuple,
  cpu: string,
): Promise<string | undefined> {
  if ((await hasCpu(toolRunner, tuple, cpu)) !== false) return undefined;
  const others = settings.knownTuples.filter(
    (other) => other.arch !== tuple.arch || other.machine !== tuple.machine,
  );
  for (const other of others) {
    if (await hasCpu(toolRunner, other, cpu))
      return `the CPU ${cpu} is for ${other.name}, not ${tuple.name}`;
  }
  return undefined;
}

export async function requireCpu(
  toolRunner: ToolRunner,
  tuple: Tuple,
  cpu?: string,
): Promise<void> {
  if (cpu && (await hasCpu(toolRunner, tuple, cpu)) === false)
    throw new UserError(
      `${tuple.name} has no CPU ${cpu}. "${findExecutor(tuple)?.emulator[0]} -cpu help" lists those that it has.`,
    );
}

/** Gives undefined if the tuple's executor is missing or cannot tell. */
async function hasCpu(
  toolRunner: ToolRunner,
  tuple: Tuple,
  cpu: string,
): Promise<boolean | undefined> {
  const { emulator = [], acceptsCpu } = findExecutor(tuple) ?? {};
  if (!acceptsCpu) return undefined;
  return toolRunner.cache.remember(['cpu', emulator, cpu], async () => ({
    value: await acceptsCpu(cpu, (command) => toolRunner.run(command)),
    watched: emulator.slice(0, 1),
  }));
}
