import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isFolder, statOf } from '../files/files.ts';
import { entriesFolder } from './cache-folder.ts';

const TALLY = 'tally';

/** Trimming shrinks the cache to this share of its limit, so that it is seldom needed. */
const TRIMMED_SHARE = 0.8;

interface StoredFile {
  file: string;
  size: number;
  usedAt: number;
}

export function listEntries(cacheDir: string): StoredFile[] {
  const folder = entriesFolder(cacheDir);
  return (isFolder(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const stats = name === TALLY ? undefined : statOf(`${folder}/${name}`);
    return stats ? { file: `${folder}/${name}`, size: stats.size, usedAt: stats.mtimeMs } : [];
  });
}

export const totalSize = (entries: StoredFile[]): number =>
  entries.reduce((sum, entry) => sum + entry.size, 0);

/**
 * Adds newly written bytes to a tally file, and removes the least recently used entries if the
 * cache has outgrown `limit`. The tally saves most runs from listing the entries.
 */
export function recordGrowth(cacheDir: string, bytes: number, limit: number): void {
  const tally = `${entriesFolder(cacheDir)}/${TALLY}`;
  appendFileSync(tally, `${bytes}\n`);
  const lines = readFileSync(tally, 'utf8').split('\n');
  const estimate = lines.reduce((sum, line) => sum + Number(line), 0);
  // A damaged tally sums to NaN, which fails this test, so the size is then counted afresh.
  if (estimate <= limit && lines.length < 1000) return;

  const entries = listEntries(cacheDir).toSorted((a, b) => a.usedAt - b.usedAt);
  let size = totalSize(entries);
  for (const entry of entries) {
    if (size <= limit * TRIMMED_SHARE) break;
    rmSync(entry.file, { force: true });
    size -= entry.size;
  }
  writeFileSync(tally, `${size}\n`);
}

export function clearCache(cacheDir: string): void {
  rmSync(entriesFolder(cacheDir), { recursive: true, force: true, maxRetries: 3 });
}
