// Finds the compilers and emulators that this system has, since those differ between releases.
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { findExecutor } from '../../runner/platforms/choose.ts';
import { isFolder } from '../../runner/host/files/files.ts';
import { searchPath, versionsOf } from '../../runner/host/process/which.ts';
import { REFERENCE_LLVM } from '../../runner/toolchain/candidates.ts';

export const majorOf = (tool) => Number(/\d+$/.exec(tool)[0]);

/** The names of the installed releases of clang, such as `clang-19`, from oldest to newest. */
export const CLANGS = versionsOf('clang')
  .map((file) => path.basename(file))
  .toReversed();

/** The release that kit-rt takes when it is told of no other. */
export const CLANG = CLANGS.find((name) => majorOf(name) === REFERENCE_LLVM) ?? CLANGS.at(-1);

/** The oldest release besides that one. */
export const OTHER_CLANG = CLANGS.find((name) => name !== CLANG);

/** Names the tool that comes with `CLANG`, such as `llvm-nm-19` for `llvm-nm`. */
export const llvm = (tool) => `${tool}-${majorOf(CLANG)}`;

/** The path of the qemu that kit-rt takes for a processor, such as `riscv64`. */
export const qemuFor = (processor) => findExecutor({ emulator: [`qemu-${processor}`] }).emulator[0];

/** Fills `folder` with links to the commands on the path whose names do not match `hidden`. */
export function linkCommandsExcept(hidden, folder) {
  mkdirSync(folder, { recursive: true });
  const linked = new Set(readdirSync(folder));
  for (const from of searchPath().filter(isFolder)) {
    for (const name of readdirSync(from).filter((one) => !hidden.test(one) && !linked.has(one))) {
      symlinkSync(path.resolve(from, name), `${folder}/${name}`);
      linked.add(name);
    }
  }
  return folder;
}
