// The only place that looks at an emulator's name.
import path from 'node:path';
import { firstOnPath, which } from '../host/process/which.ts';
import { UserError } from '../model/errors.ts';
import { usesPlaceholder } from '../model/text/template.ts';
import { packagedQemuOf, type Tuple } from '../model/tuple.ts';
import { commandPlatform } from './command/command.ts';
import type { Executor } from './executor.ts';
import { linuxPlatform } from './linux/linux.ts';
import type { Platform, ProgramNeeds } from './platform.ts';

export const platformOf = (tuple: Tuple): Platform =>
  runsUnderQemuUser(tuple) ? linuxPlatform : commandPlatform;

/** Whether the tuple's emulator is qemu-user, in a command to which kit-rt can add options. */
export const runsUnderQemuUser = ({ emulator }: Tuple): boolean =>
  /^qemu-(?!system-|kvm$)/.test(path.basename(emulator[0] ?? '')) &&
  !usesPlaceholder(emulator, 'program');

/** Gives undefined if the tuple's emulator is missing. */
export function findExecutor(tuple: Tuple, needs: ProgramNeeds = {}): Executor | undefined {
  const { libraryRoot = tuple.own?.sysroot } = needs;
  const [name, ...options] = tuple.emulator;
  const file = name && findEmulator(name);
  if (name !== undefined && !file) return undefined;
  const emulator = file ? [file, ...options] : [];
  return platformOf(tuple).executorFor(tuple, emulator, { ...needs, libraryRoot });
}

/** Within a folder, a static qemu is preferred, because it starts in half the time. */
const findEmulator = (name: string): string | undefined =>
  /^qemu-[^/]*$/.test(name) ? firstOnPath([`${name}-static`, name]) : which(name);

export function requireExecutor(tuple: Tuple, needs?: ProgramNeeds): Executor {
  const executor = findExecutor(tuple, needs);
  if (executor) return executor;
  const [name = ''] = tuple.emulator;
  const fix = packagedQemuOf(tuple)
    ? `Run "kit-rt setup --tuple ${tuple.name}", or install qemu-user.`
    : `Install it, or mend "toolchains.${tuple.name}.emulator" in kit-rt.json.`;
  throw new UserError(`${tuple.name} needs the emulator ${name}, which was not found. ${fix}`);
}
