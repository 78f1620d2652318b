import chalk, { Chalk, type ChalkInstance } from 'chalk';
import path from 'node:path';
import { readProcessFile } from '../../host/process/proc-files.ts';
import { isProblem, type Status } from '../../model/result.ts';

/** chalk honours `FORCE_COLOR` by itself, but not `NO_COLOR`. */
export const colour: ChalkInstance = process.env['NO_COLOR'] ? new Chalk({ level: 0 }) : chalk;

export function colourOf(status: Status): ChalkInstance {
  if (isProblem(status)) return colour.red.bold;
  if (status === 'pass') return colour.green;
  return status === 'flaky' || status === 'cancelled' ? colour.yellow : colour.dim;
}

export const isLive = (): boolean => process.stdout.isTTY && process.env['TERM'] !== 'dumb';

/** After `bg`, the terminal belongs to the shell, and a redraw would erase what the user types. */
export function isInForeground(): boolean {
  const fields = readProcessFile('self', 'stat').split(') ').at(-1)?.split(' ') ?? [];
  const [, , group, , , foregroundGroup] = fields;
  return foregroundGroup === group || Number(foregroundGroup) <= 0;
}

/** The displays that redraw themselves by moving the cursor up. */
export const liveDisplays = new Set<{ done(): void }>();

/** Makes each draw its next frame afresh, since the shell is about to print below the last. */
export function leaveLiveLines(): void {
  for (const display of liveDisplays) display.done();
}

const LOG_WIDTH = 120;

export const screenWidth = (): number => process.stdout.columns || LOG_WIDTH;

let isGuarded = false;

export function print(text: string): void {
  // A closed pipe, as with `| head`, must not stop the run or lose its reports.
  if (!isGuarded) process.stdout.on('error', () => {});
  isGuarded = true;
  if (process.stdout.writable) process.stdout.write(`${text}\n`);
}

/** Makes an absolute path relative to the working directory, unless that would be longer. */
export function shortestPathTo(file: string): string {
  const relative = path.relative(process.cwd(), file) || '.';
  return relative.length <= file.length ? relative : file;
}
