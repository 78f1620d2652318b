import { readFileSync, writeFileSync } from 'node:fs';
import type { Tuple } from '../../model/tuple.ts';
import { machineOf } from '../machines.ts';

let areHostCoresContained: boolean | undefined;

/**
 * Whether to run a case with cores on. Ask before starting the emulator. The guest's core is
 * `qemu_*.core`; any other core beside it is qemu's own, and holds no memory.
 */
export function writesGuestCore(tuple: Tuple): boolean {
  if (!machineOf(tuple).core) return false;
  return (areHostCoresContained ??= containHostCores());
}

/** After the guest's core, qemu 7.2 has the kernel dump 150 MB of qemu itself. */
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
