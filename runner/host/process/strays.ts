import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { unlessThrown } from '../../model/errors.ts';
import { sendSignal } from './child.ts';

export const listProcesses = (): Set<string> =>
  new Set(readdirSync('/proc').filter((name) => /^\d+$/.test(name)));

/**
 * Kills the processes that are left when a case has killed its launcher. They are recognized by a
 * path under `scratch` in their command line or working directory. `olderProcesses` are spared.
 */
export function killStrays(scratch: string, olderProcesses: Set<string>): void {
  for (const pid of listProcesses()) {
    if (olderProcesses.has(pid)) continue;
    const traces = [
      readProcessFile(pid, 'cmdline'),
      unlessThrown(() => readlinkSync(`/proc/${pid}/cwd`)),
    ];
    if (traces.some((text) => text?.includes(`${scratch}/`))) sendSignal(Number(pid), 'SIGKILL');
  }
}

export function descendantsOf(ancestor: number): number[] {
  const parents = Array.from(listProcesses(), (pid) => ({
    pid: Number(pid),
    parent: Number(/^PPid:\s(\d+)/m.exec(readProcessFile(pid, 'status'))?.[1]),
  }));
  const family = [ancestor];
  for (const member of family)
    family.push(...parents.filter(({ parent }) => parent === member).map(({ pid }) => pid));
  return family.slice(1);
}

/** Reads one of a process's files in /proc. It is empty if the process has ended or is another user's. */
export const readProcessFile = (pid: string | number, file: string): string =>
  unlessThrown(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
