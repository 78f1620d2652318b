import { readdirSync, readFileSync } from 'node:fs';
import { unlessThrown } from '../../model/errors.ts';

export const listProcesses = (): Set<string> =>
  new Set(readdirSync('/proc').filter((name) => /^\d+$/.test(name)));

/** Reads one of a process's files in /proc. It is empty if the process has ended or is another user's. */
export const readProcessFile = (pid: string | number, file: string): string =>
  unlessThrown(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
