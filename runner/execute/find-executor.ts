import path from 'node:path';
import { searchPath, which } from '../host/process/which.ts';
import { UserError } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';

export interface Emulator {
  /** Empty where programs run directly. */
  command: string[];
  isQemu: boolean;
}

/** Undefined if it is not installed. */
export function findEmulator(tuple: Tuple): Emulator | undefined {
  const [name, ...options] = tuple.emulator;
  if (name === undefined) return { command: [], isQemu: false };
  const isQemu = path.basename(name).startsWith('qemu-');
  const file = isQemu && !name.includes('/') ? findQemu(name) : which(name);
  const sysroot = isQemu && tuple.own?.sysroot ? ['-L', tuple.own.sysroot] : [];
  return file === undefined ? undefined : { command: [file, ...sysroot, ...options], isQemu };
}

/** The static build starts in half the time, but one that comes earlier on the path wins. */
function findQemu(name: string): string | undefined {
  for (const folder of searchPath()) {
    const file = which(`${folder}/${name}-static`) ?? which(`${folder}/${name}`);
    if (file) return file;
  }
  return undefined;
}

export function requireEmulator(tuple: Tuple): Emulator {
  const emulator = findEmulator(tuple);
  if (emulator) return emulator;
  const [name = ''] = tuple.emulator;
  const fix = /^qemu-\w+$/.test(name)
    ? `Run "kit-rt setup --tuple ${tuple.name}", or install qemu-user.`
    : `Install it, or mend "toolchains.${tuple.name}.emulator" in kit-rt.json.`;
  throw new UserError(`${tuple.name} needs the emulator ${name}, which was not found. ${fix}`);
}

export const commandWithCpu = ({ command }: Emulator, cpu: string | undefined): string[] =>
  cpu === undefined || command.length === 0 ? command : [...command, '-cpu', cpu];
