import { sendSignal, type Child } from './child.ts';
import { listProcesses, readProcessFile } from './strays.ts';

const EVERY_MS = 500;

function residentBytesIn(group: number, pid: string): number {
  const status = readProcessFile(pid, 'status');
  if (/^NSpgid:\s+(\d+)/m.exec(status)?.[1] !== `${group}`) return 0;
  return 1024 * Number(/^VmRSS:\s+(\d+)/m.exec(status)?.[1] ?? 0);
}

/**
 * Kills the child's process group if it comes to hold more memory than this, and calls `onKill`
 * first. A resource limit will not do, since a tool built with a sanitizer reserves terabytes.
 */
export function limitMemory(child: Child, mostBytes: number, onKill: () => void): void {
  const timer = setInterval(() => {
    const { pid: group, hasEnded } = child;
    if (group === undefined || hasEnded) return;
    const pids = [...listProcesses()];
    if (pids.reduce((sum, pid) => sum + residentBytesIn(group, pid), 0) <= mostBytes) return;
    onKill();
    sendSignal(-group, 'SIGKILL');
  }, EVERY_MS);
  void child.finished.then(() => clearInterval(timer));
}
