import { hash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { statOf } from '../files/files.ts';
import { BUILD_ID } from '../package.ts';

export const sha256 = (data: string | Uint8Array): string => hash('sha256', data);

export const digestOf = (...parts: unknown[]): string => sha256(JSON.stringify(parts));

/** Makes a cache key. It covers `BUILD_ID`, so no other version's entries are ever used. */
export const cacheKeyOf = (...parts: unknown[]): string => digestOf(BUILD_ID, parts);

export const stampOfStats = (stats: Stats | undefined): string =>
  stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'absent';

/**
 * Returns a string that changes whenever the file does, at the cost of one `stat`. Stamps from
 * different machines cannot be compared.
 */
export const stampOf = (file: string): string => stampOfStats(statOf(file));

/** File times lag the clock by up to one kernel tick, and some file systems keep only seconds. */
const CLOCK_LAG_MS = { fine: 10, coarse: 2000 };

/** Whether the file may have been written at or after `time`, as `Date.now()` gives it. */
export const wasSavedSince = (stats: Stats | undefined, time: number): boolean =>
  !!stats &&
  stats.ctimeMs >= time - (stats.ctimeMs % 1000 === 0 ? CLOCK_LAG_MS.coarse : CLOCK_LAG_MS.fine);
