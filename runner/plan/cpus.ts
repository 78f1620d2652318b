import { findEmulator } from '../execute/find-executor.ts';
import type { Tuple } from '../model/tuple.ts';
import type { Engine } from '../run/engine.ts';

/**
 * Why to skip a tuple for this `--cpu`: it is another architecture's. A CPU that no emulator knows
 * is a mistake, so it is not skipped, and the cases report qemu's complaint as an error.
 */
export async function foreignCpu(
  engine: Engine,
  tuple: Tuple,
  cpu: string,
): Promise<string | undefined> {
  if (await accepts(engine, tuple, cpu)) return undefined;
  const others = engine.settings.knownTuples.filter(
    (other) => other.arch !== tuple.arch || other.machine !== tuple.machine,
  );
  for (const other of others) {
    if (findEmulator(other)?.isQemu && (await accepts(engine, other, cpu))) {
      return `the CPU ${cpu} is for ${other.name}, not ${tuple.name}`;
    }
  }
  return undefined;
}

async function accepts({ cache, toolRunner }: Engine, tuple: Tuple, cpu: string): Promise<boolean> {
  const emulator = findEmulator(tuple);
  if (!emulator?.isQemu) return true;
  return cache.remember(['cpu', emulator.command, cpu], async () => {
    // qemu checks the CPU before it finds that this is no program.
    const { stderr } = await toolRunner.run([...emulator.command, '-cpu', cpu, '/dev/null']);
    return {
      value: !/cpu|propert|feature|format/i.test(stderr.text().replace(/exec format/i, '')),
      watched: emulator.command.slice(0, 1),
    };
  });
}
