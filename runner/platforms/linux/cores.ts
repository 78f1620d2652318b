import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isFolder } from '../../host/files/files.ts';
import type { Child } from '../../host/process/child.ts';
import { within } from '../../host/process/clock.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { Tuple } from '../../model/tuple.ts';
import { machineOf } from '../machines.ts';

export const LARGEST_CORE = 512 * 2 ** 20;
export const CORE_WAIT_MS = 1500;

let areHostCoresSmall: boolean | undefined;
let doHostCoresStayInFolder: boolean | undefined;

/**
 * When a guest crashes, the kernel may dump 150 MB of qemu itself, and a crash handler gets that
 * dump whatever the limit on cores is. This leaves it at 60 KB for every process that kit-rt starts
 * from now on, and returns whether that worked.
 */
export function shrinkHostCores(): boolean {
  return (areHostCoresSmall ??= holds(() => {
    writeFileSync('/proc/self/coredump_filter', '0');
    return true;
  }));
}

/**
 * Whether the tuple's programs can be run with core dumps enabled. The guest's core is
 * `qemu_*.core`; any other core beside it is qemu's own, and holds no memory.
 */
export function writesGuestCore(tuple: Tuple): boolean {
  // A crash handler or a fixed folder would keep qemu's own core after the scratch folder is gone.
  doHostCoresStayInFolder ??= holds(
    () => !/^[|@]|\//.test(readFileSync('/proc/sys/kernel/core_pattern', 'utf8')),
  );
  return machineOf(tuple).core !== undefined && doHostCoresStayInFolder && shrinkHostCores();
}

/** Some sandboxes hide or protect the files in /proc, which counts as a no. */
const holds = (check: () => boolean): boolean => unlessThrown(check) ?? false;

/** Makes qemu write the core of a hung program, and waits briefly for it to finish. */
export async function dumpCore(child: Child): Promise<void> {
  child.signal('SIGQUIT');
  await within(CORE_WAIT_MS, child.finished);
}

export function findCore(folder: string): string | undefined {
  const cores = isFolder(folder)
    ? readdirSync(folder).filter((name) => /^qemu_.*\.core$/s.test(name))
    : [];
  // Several cores mean that forked children crashed too, and the case's own cannot be picked out.
  return cores.length === 1 ? `${folder}/${cores[0]}` : undefined;
}
