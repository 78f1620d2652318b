import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readSync, type Stats } from 'node:fs';
import { memo } from '../../model/collections.ts';
import { statOf } from '../files/files.ts';
import type { Cache } from './cache.ts';
import { cacheKeyOf, stampOfStats, wasSavedSince } from './digest.ts';

/** Above this size, looking a hash up in the cache is quicker than working it out again. */
const LARGEST_REHASHED = 128 * 1024;

const chunk = Buffer.allocUnsafeSlow(2 ** 20);

/**
 * Remembers each file's status and hash as this run first saw them, so that each is looked up only
 * once. Relative paths start from the project root.
 */
export class Snapshot {
  readonly #root: string;
  readonly #cache: Cache;
  readonly #stats = new Map<string, Stats | undefined>();
  readonly #hashes = new Map<string, string | undefined>();

  constructor(root: string, cache: Cache) {
    this.#root = root;
    this.#cache = cache;
  }

  /**
   * Makes a path absolute. Any `..` is kept, because after a symbolic link it means the parent of
   * the link's target.
   */
  locate(file: string): string {
    return file.startsWith('/') ? file : `${this.#root}/${file}`;
  }

  statOf(file: string): Stats | undefined {
    return memo(this.#stats, file, () => statOf(this.locate(file)));
  }

  isFile(file: string): boolean {
    return this.statOf(file)?.isFile() ?? false;
  }

  /** Returns the SHA-256 of the content, or undefined if the file is missing or unreadable. */
  hashOf(file: string): string | undefined {
    return memo(this.#hashes, file, () => {
      const stats = this.statOf(file);
      if (!stats?.isFile()) return undefined;
      const located = this.locate(file);
      if (stats.size <= LARGEST_REHASHED) return hashFile(located);
      const key = cacheKeyOf('hash', located, stampOfStats(stats));
      const known = this.#cache.get<string>(key)?.facts;
      if (known !== undefined) return known;
      const startedAt = Date.now();
      const hash = hashFile(located);
      if (hash && this.isUnmodifiedSince(file, startedAt)) this.#cache.put(key, hash);
      return hash;
    });
  }

  /** Whether the file is still as this run first saw it. */
  isUnchanged(file: string): boolean {
    return stampOfStats(this.statOf(file)) === stampOfStats(statOf(this.locate(file)));
  }

  /** Whether a tool that started at `time` must have read the file as this run first saw it. */
  isUnmodifiedSince(file: string, time: number): boolean {
    const first = this.statOf(file);
    if (!first) return false;
    const entry = lstatSync(this.locate(file), { throwIfNoEntry: false });
    if (!entry || wasSavedSince(entry, time)) return false;
    return entry.isSymbolicLink()
      ? this.isUnchanged(file) && !wasSavedSince(first, time)
      : stampOfStats(entry) === stampOfStats(first);
  }
}

/** Reads in chunks, since a library can be larger than the memory that a run may use. */
export function hashFile(file: string): string | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const hash = createHash('sha256');
    for (let length; (length = readSync(descriptor, chunk)) > 0;)
      hash.update(chunk.subarray(0, length));
    return hash.digest('hex');
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
