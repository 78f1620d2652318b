import { mkdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { memo } from '../../model/collections.ts';
import { unlessThrown } from '../../model/errors.ts';
import { isFile, reasonOf, replaceFile, statOf } from '../files/files.ts';
import { isScript } from '../files/scripts.ts';
import type { Unpacked, Workspace } from '../process/workspace.ts';
import { entriesFolder } from './cache-folder.ts';
import { recordGrowth, type StoredFile } from './cache-size.ts';
import { cacheKeyOf, sha256, stampOf, stampOfStats } from './digest.ts';
import { tryTakeTree } from './tree-folder.ts';

export interface CacheEntry<T> {
  /** The part of the entry that is stored as JSON. */
  facts: T;
  bytes: Buffer;
}

/**
 * An answer for `Cache.remember`, which stays valid until one of the `watched` files changes. If
 * `watched` is null, the answer is not kept for later runs.
 */
export interface ToolAnswer<T> {
  value: T;
  watched: string[] | null;
}

const CHECKSUM_LENGTH = 64;
const NO_BYTES = Buffer.alloc(0);

/**
 * The cache on disk, with one checksummed file for each key. Nothing here throws: a damaged entry
 * counts as a miss, and a cache that cannot be written only makes runs slower.
 */
export class Cache {
  readonly #folder: string | undefined;
  readonly #limit: number;
  readonly #warn: (message: string) => void;
  readonly #answers = new Map<string, Promise<unknown>>();
  /** The keys that this run has asked about, and may read later. */
  readonly #expectedKeys = new Set<string>();
  readonly #openedAt = Date.now();
  #hasOverflowed = false;
  #isWritable = true;
  #hasFolder = false;
  #unrecordedBytes = 0;

  /** If `folder` is undefined, nothing is kept beyond this run. */
  constructor(folder: string | undefined, limit: number, warn: (message: string) => void) {
    this.#folder = folder;
    this.#limit = limit;
    this.#warn = warn;
  }

  has(key: string): boolean {
    this.#expectedKeys.add(key);
    return this.#folder !== undefined && isFile(`${entriesFolder(this.#folder)}/${key}`);
  }

  get<T>(key: string): CacheEntry<T> | undefined {
    if (this.#folder === undefined) return undefined;
    const file = `${entriesFolder(this.#folder)}/${key}`;
    const content = unlessThrown(() => readFileSync(file));
    if (!content) return undefined;
    const factsEnd = content.indexOf('\n');
    const bytes = content.subarray(factsEnd + 1);
    const head = content.toString('utf8', 0, factsEnd);
    const facts = factsIn<T>(key, { head, size: bytes.length, crc: crc32(bytes) });
    if (facts === undefined) return undefined;
    // A read-only cache can still be read.
    unlessThrown(() => utimesSync(file, new Date(), new Date()));
    return { facts, bytes };
  }

  /** Has the supervisor write an entry's bytes to a new executable file, and gives its facts. */
  async copyOut<T>(key: string, workspace: Workspace, file: string): Promise<T | undefined> {
    if (this.#folder === undefined) return undefined;
    const unpacked = await workspace.unpack(`${entriesFolder(this.#folder)}/${key}`, file);
    const facts = unpacked && factsIn<T>(key, unpacked);
    if (facts === undefined) rmSync(file, { force: true });
    return facts;
  }

  put(key: string, facts: unknown, bytes: Buffer = NO_BYTES): void {
    this.#write((folder) => {
      const json = JSON.stringify(facts);
      const head = Buffer.from(`${checksumOf(key, json, bytes.length, crc32(bytes))}${json}\n`);
      if (!this.#hasFolder) mkdirSync(entriesFolder(folder), { recursive: true });
      this.#hasFolder = true;
      replaceFile(`${entriesFolder(folder)}/${key}`, [head, bytes]);
      this.#unrecordedBytes += head.length + bytes.length;
    });
    if (this.#unrecordedBytes > this.#limit / 20) this.flush();
  }

  /**
   * Caches the answer that `ask` gives to a question about the toolchain. `ask` runs again only
   * when a file that the answer depends on has changed.
   */
  remember<T>(question: unknown[], ask: () => Promise<ToolAnswer<T>>): Promise<T> {
    const key = cacheKeyOf('answer', question);
    return memo(this.#answers, key, async () => {
      const known = this.get<{ value: T; stamps: [string, string][] }>(key)?.facts;
      if (known?.stamps.every(([file, stamp]) => stampOf(file) === stamp)) return known.value;
      const startedAt = Date.now();
      const { value, watched } = await ask();
      // Nothing tells what a script runs or reads, so its answer could change at any time.
      const files = watched?.some(isScript) ? null : watched;
      const seen = files?.map((file) => ({ file, stats: statOf(file) }));
      // If a watched file was saved meanwhile, the answer may be stale and is not stored.
      if (seen && !seen.some(({ stats }) => stats && Math.floor(stats.ctimeMs) > startedAt))
        this.put(key, {
          value,
          stamps: seen.map(({ file, stats }) => [file, stampOfStats(stats)]),
        });
      return value;
    }) as Promise<T>;
  }

  /**
   * Takes the build tree of this name for this run, or returns undefined if another run has it.
   * There is no `folder` if the cache is off or cannot be written.
   */
  tryTakeTree(name: string): { folder?: string; release: () => void } | undefined {
    let taken: ReturnType<Cache['tryTakeTree']> = { release() {} };
    this.#write((cacheDir) => {
      const folder = `${entriesFolder(cacheDir)}/${name}`;
      const giveBack = tryTakeTree(folder);
      // The extra byte makes `flush` check the size limit even if the tree has not grown.
      taken = giveBack && {
        folder,
        release: () => void (this.#unrecordedBytes += giveBack() || 1),
      };
    });
    return taken;
  }

  /** Records how much has been written, and trims the cache if it is over its size limit. */
  flush(): void {
    if (this.#unrecordedBytes === 0) return;
    const isNeeded = ({ file, usedAt }: StoredFile): boolean =>
      usedAt >= this.#openedAt || this.#expectedKeys.has(path.basename(file));
    this.#write((folder) => {
      const hasLostNeeded = recordGrowth(folder, this.#unrecordedBytes, this.#limit, isNeeded);
      if (!hasLostNeeded || this.#hasOverflowed) return;
      this.#hasOverflowed = true;
      this.#warn(
        "this run's builds do not all fit in the cache, so some will be made again next time. Raise --cache-size.",
      );
    });
    this.#unrecordedBytes = 0;
  }

  #write(change: (folder: string) => void): void {
    if (this.#folder === undefined || !this.#isWritable) return;
    try {
      change(this.#folder);
    } catch (error) {
      this.#isWritable = false;
      this.#warn(
        `cannot write to the cache in ${this.#folder}: ${reasonOf(error)}. Going on without it; --cache-dir names another folder.`,
      );
    }
  }
}

// This guards against accidents, for which a CRC is enough, and much quicker than a hash.
const checksumOf = (key: string, facts: string, size: number, crc: number): string =>
  sha256(`${key}${facts} ${size} ${crc}`);

/** Gives undefined if the entry is damaged. */
function factsIn<T>(key: string, { head, size, crc }: Unpacked): T | undefined {
  const json = head.slice(CHECKSUM_LENGTH);
  return head.startsWith(checksumOf(key, json, size, crc)) ? (JSON.parse(json) as T) : undefined;
}
