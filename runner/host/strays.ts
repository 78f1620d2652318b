import { readdirSync, readFileSync } from 'node:fs';
import { sendSignal } from './child.ts';

export const listProcesses = (): Set<string> =>
  new Set(readdirSync('/proc').filter((name) => /^\d+$/.test(name)));

/** Kills forks of a case that left its process group. Their command line still names `scratch`. */
export function killStrays(scratch: string, olderProcesses: Set<string>): void {
  for (const pid of listProcesses()) {
    if (!olderProcesses.has(pid) && commandLineOf(pid).includes(`${scratch}/`)) {
      sendSignal(Number(pid), 'SIGKILL');
    }
  }
}

function commandLineOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    return '';
  }
}
