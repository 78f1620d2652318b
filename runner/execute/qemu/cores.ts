import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFolder } from '../../host/files/files.ts';
import type { Child } from '../../host/process/child.ts';
import type { Tuple } from '../../model/tuple.ts';
import { machineOf } from '../machines.ts';

export const LARGEST_CORE = 512 * 2 ** 20;
export const CORE_WAIT_MS = 1500;

let areHostCoresContained: boolean | undefined;

/**
 * Whether the tuple's programs can be run with core dumps enabled. Call this before starting qemu,
 * which must inherit the core filter that it sets. The guest's core is `qemu_*.core`; any other
 * core beside it is qemu's own, and holds no memory.
 */
export function writesGuestCore(tuple: Tuple): boolean {
  if (!machineOf(tuple).core) return false;
  return (areHostCoresContained ??= containHostCores());
}

/**
 * After qemu 7.2 writes the guest's core, the kernel dumps 150 MB of qemu itself. This shrinks that
 * second dump, and returns false if it cannot be kept small and inside the scratch folder.
 */
function containHostCores(): boolean {
  try {
    // A crash handler or a fixed folder would keep that dump after the scratch folder is gone.
    if (/^[|@]|\//.test(readFileSync('/proc/sys/kernel/core_pattern', 'utf8'))) return false;
    // Children inherit the filter, which leaves their cores at 60 KB.
    writeFileSync('/proc/self/coredump_filter', '0');
    return true;
  } catch {
    return false;
  }
}

/** Makes qemu write the core of a hung program, and waits briefly for it to finish. */
export async function dumpCore(child: Child): Promise<void> {
  child.signal('SIGQUIT');
  await Promise.race([child.finished, sleep(CORE_WAIT_MS, undefined, { ref: false })]);
}

export function findCore(folder: string): string | undefined {
  const cores = isFolder(folder)
    ? readdirSync(folder).filter((name) => /^qemu_.*\.core$/s.test(name))
    : [];
  // Several cores mean that forked children crashed too, and the case's own cannot be picked out.
  return cores.length === 1 ? `${folder}/${cores[0]}` : undefined;
}
