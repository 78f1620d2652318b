import { readText } from '../../host/files.ts';
import { packagePath } from '../../host/package.ts';
import type { Machine } from '../../model/machine.ts';
import type { Tuple } from '../../model/tuple.ts';

const machines = new Map<string, Machine>();

export function machineOf({ machine: name }: Pick<Tuple, 'machine'>): Machine {
  const machine =
    machines.get(name) ??
    (JSON.parse(readText(packagePath('toolchains/machines', `${name}.json`))) as Machine);
  machines.set(name, machine);
  return machine;
}
