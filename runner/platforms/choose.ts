// The only place that looks at an emulator's name.
import path from 'node:path';
import { firstOnPath, which } from '../host/process/which.ts';
import { UserError } from '../model/errors.ts';
import { usesPlaceholder } from '../model/text/template.ts';
import { packagedQemuOf, systemQemuPackagesOf, type Tuple } from '../model/tuple.ts';
import { boardPlatform } from './board/board.ts';
import { commandPlatform } from './command/command.ts';
import type { Executor } from './executor.ts';
import { linuxPlatform } from './linux/linux.ts';
import type { Platform, ProgramNeeds } from './platform.ts';

export const platformOf = (tuple: Tuple): Platform =>
  tuple.board ? boardPlatform : runsUnderQemuUser(tuple) ? linuxPlatform : commandPlatform;

/** Whether the tuple's emulator is qemu-user, in a command to which kit-rt can add options. */
export const runsUnderQemuUser = ({ emulator, board }: Tuple): boolean =>
  !board &&
  /^qemu-(?!system-|kvm$)/.test(path.basename(emulator[0] ?? '')) &&
  !usesPlaceholder(emulator, 'program');

/** Whether the tuple's emulator is a qemu of either kind, whose behaviour kit-rt knows. */
export const runsUnderQemu = (tuple: Tuple): boolean =>
  runsUnderQemuUser(tuple) || (tuple.board !== undefined && !tuple.own);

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
  const packaged = packagedQemuOf(tuple)
    ? 'qemu-user'
    : systemQemuPackagesOf(tuple).length > 0 && name;
  const fix = packaged
    ? `Run "kit-rt setup --tuple ${tuple.name}", or install ${packaged}.`
    : `Install it, or mend "toolchains.${tuple.name}.emulator" in kit-rt.json.`;
  throw new UserError(`${tuple.name} needs the emulator ${name}, which was not found. ${fix}`);
}
