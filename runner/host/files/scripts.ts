import { unlessThrown } from '../../model/errors.ts';
import { readStart, statOf } from './files.ts';

/** Whether a file is executable text, with or without a `#!` line. */
export function isScript(file: string): boolean {
  const stats = statOf(file);
  if (!stats?.isFile() || (stats.mode & 0o111) === 0) return false;
  // Only a compiled program can run without being readable.
  return unlessThrown(() => readStart(file, 16))?.includes(0) === false;
}
