import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { sendSignal } from './child.ts';

export const listProcesses = (): Set<string> =>
  new Set(readdirSync('/proc').filter((name) => /^\d+$/.test(name)));

/**
 * Kills what outlived a launcher that its case had killed. Such a process still names `scratch` on
 * its command line, or works in a folder that was under it.
 */
export function killStrays(scratch: string, olderProcesses: Set<string>): void {
  for (const pid of listProcesses()) {
    if (olderProcesses.has(pid)) continue;
    const traces = [read(pid, 'cmdline'), orEmpty(() => readlinkSync(`/proc/${pid}/cwd`))];
    if (traces.some((text) => text.includes(`${scratch}/`))) sendSignal(Number(pid), 'SIGKILL');
  }
}

export function descendantsOf(ancestor: number): number[] {
  const parents = Array.from(listProcesses(), (pid) => ({
    pid: Number(pid),
    parent: Number(/^PPid:\s(\d+)/m.exec(read(pid, 'status'))?.[1]),
  }));
  const family = [ancestor];
  for (const member of family)
    family.push(...parents.filter(({ parent }) => parent === member).map(({ pid }) => pid));
  return family.slice(1);
}

const read = (pid: string, file: string): string =>
  orEmpty(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'));

/** A process can end at any moment, or belong to someone else. */
function orEmpty(ask: () => string): string {
  try {
    return ask();
  } catch {
    return '';
  }
}
