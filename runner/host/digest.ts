import { hash } from 'node:crypto';
import { readBytes, statOf } from './files.ts';

export const sha256 = (data: string | Uint8Array): string => hash('sha256', data);

export const digestOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts));

/** Changes whenever the file does, and costs one `stat`. It means nothing on another machine. */
export function stampOf(file: string): string {
  const stats = statOf(file);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'absent';
}

// Hashing LLVM's shared libraries would take longer than most runs.
const LARGEST_HASHED = 16 * 2 ** 20;

/** The same for the same tool or library on any machine. */
export function identityOf(file: string): string {
  const stats = statOf(file);
  if (!stats?.isFile()) return 'absent';
  return stats.size > LARGEST_HASHED ? `${stats.size} ${stats.mtimeMs}` : sha256(readBytes(file));
}
