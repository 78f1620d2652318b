import { readText } from '../host/files/files.ts';
import { packagePath } from '../host/package.ts';
import { memo } from '../model/collections.ts';
import type { Machine } from '../model/machine.ts';
import type { Tuple } from '../model/tuple.ts';

const machines = new Map<string, Machine>();

/** Loads the description of the tuple's registers and stack frames from `toolchains/machines/`. */
export const machineOf = ({ machine: name }: Pick<Tuple, 'machine'>): Machine =>
  memo(
    machines,
    name,
    () => JSON.parse(readText(packagePath('toolchains/machines', `${name}.json`))) as Machine,
  );
