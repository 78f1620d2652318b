import path from 'node:path';
import { firstOnPath, which } from '../host/process/which.ts';
import { UserError } from '../model/errors.ts';
import { usesPlaceholder } from '../model/text/template.ts';
import type { Tuple } from '../model/tuple.ts';
import { anyCommand } from './command/command.ts';
import type { Executor } from './executor.ts';
import { shrinkHostCores } from './linux/cores.ts';
import { libraryPrefixFor } from './linux/library-prefix.ts';
import { qemuUser } from './linux/qemu-user.ts';

/**
 * Chooses the executor for the tuple's emulator, or undefined if the emulator is missing. Dynamic
 * programs get their loader and libraries from `libraryRoot`.
 */
export function findExecutor(tuple: Tuple, libraryRoot = tuple.own?.sysroot): Executor | undefined {
  const [name, ...options] = tuple.emulator;
  if (name === undefined) return anyCommand([]);
  const file = /^qemu-[^/]*$/.test(name) ? findQemu(name) : which(name);
  if (file === undefined) return undefined;
  if (!runsUnderQemuUser(tuple)) return anyCommand([file, ...options]);
  shrinkHostCores();
  const sysroot = libraryRoot ? ['-L', libraryPrefixFor(tuple, path.resolve(libraryRoot))] : [];
  return { ...qemuUser([file, ...sysroot, ...options], tuple), libraryRoot };
}

/** Whether the tuple's emulator is qemu-user, in a command to which kit-rt can add options. */
export const runsUnderQemuUser = ({ emulator }: Tuple): boolean =>
  /^qemu-(?!system-|kvm$)/.test(path.basename(emulator[0] ?? '')) &&
  !usesPlaceholder(emulator, 'program');

/** Whether `--cpu` has any effect on the tuple. */
export const takesCpu = (tuple: Tuple): boolean =>
  runsUnderQemuUser(tuple) || usesPlaceholder(tuple.emulator, 'cpu');

/**
 * Finds qemu in the first folder on the path that has it. Within a folder the static build is
 * preferred, because it starts in half the time.
 */
const findQemu = (name: string): string | undefined => firstOnPath([`${name}-static`, name]);

export function requireExecutor(tuple: Tuple, libraryRoot?: string): Executor {
  const executor = findExecutor(tuple, libraryRoot);
  if (executor) return executor;
  const [name = ''] = tuple.emulator;
  const fix = packagedQemuOf(tuple)
    ? `Run "kit-rt setup --tuple ${tuple.name}", or install qemu-user.`
    : `Install it, or mend "toolchains.${tuple.name}.emulator" in kit-rt.json.`;
  throw new UserError(`${tuple.name} needs the emulator ${name}, which was not found. ${fix}`);
}

/** The name of the tuple's emulator, if it is one that the qemu-user package installs. */
export const packagedQemuOf = ({ emulator: [name = ''] }: Tuple): string | undefined =>
  /^qemu-\w+$/.test(name) ? name : undefined;
