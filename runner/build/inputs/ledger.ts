import type { Cache } from '../../host/cache/cache.ts';
import { digestOf, sha256 } from '../../host/cache/digest.ts';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { memo, unique } from '../../model/collections.ts';
import { shadowingPathsOf, type Inputs, type TrackedInputs } from './inputs.ts';

/** The ledger's entries, held in memory from one run of `--watch` to the next. */
export type InputsByBuild = Map<string, Inputs[]>;

/**
 * Remembers which files each build read the last time. A build's cache key is made from the current
 * content of those files, so changing one gives a new key and a cache miss.
 */
export class InputLedger {
  readonly #cache: Cache;
  readonly #snapshot: Snapshot;
  readonly #memory: InputsByBuild | undefined;
  readonly #stored = new Map<string, Inputs | undefined>();
  readonly #latest = new Map<object, Inputs[]>();
  readonly #states = new Map<string, { present: string[]; digest: string }>();

  constructor(cache: Cache, snapshot: Snapshot, memory: InputsByBuild | undefined) {
    this.#cache = cache;
    this.#snapshot = snapshot;
    this.#memory = memory;
  }

  /**
   * Returns the files that a build last read, and the cache key that their current content gives.
   * `identity` is a digest of the build's commands, tools and sources. Builds with the same
   * `family`, such as a toolchain, tend to read the same files.
   */
  lookUp(identity: string, family: object): { inputs: Inputs[]; key: string } | undefined {
    // Guess that this build has the same inputs as the last one in its family. A cached program
    // under the resulting key proves the guess right, and saves reading the ledger's entry.
    const guess = this.#latest.get(family);
    const guessedKey = guess && this.keyOf(identity, guess);
    if (guess && guessedKey && this.#cache.has(guessedKey))
      return { inputs: guess, key: guessedKey };
    const inputs = this.#memory?.get(identity) ?? this.#read(identity);
    if (!inputs) return undefined;
    this.#latest.set(family, inputs);
    return { inputs, key: this.keyOf(identity, inputs) };
  }

  #read(identity: string): Inputs[] | undefined {
    const lists = this.#cache.get<string[]>(identity)?.facts.map((id) => this.load(id));
    return lists?.every((inputs) => inputs !== undefined) ? lists : undefined;
  }

  record(identity: string, lists: Inputs[]): void {
    this.#memory?.set(identity, lists);
    this.#cache.put(
      identity,
      lists.map((inputs) => this.store(inputs)),
    );
  }

  load(id: string): Inputs | undefined {
    return memo(this.#stored, id, () => this.#cache.get<Inputs>(id)?.facts);
  }

  /** Stores the inputs in the cache, and returns the id to pass to `load`. */
  store(inputs: Inputs): string {
    if (!this.load(inputs.id)) {
      this.#cache.put(inputs.id, inputs);
      this.#stored.set(inputs.id, inputs);
    }
    return inputs.id;
  }

  /** The cache key for the build with this identity, given the current content of its inputs. */
  keyOf(identity: string, lists: Inputs[]): string {
    // `identity` is itself a cache key, so it already covers kit-rt's version.
    return sha256(identity + lists.map((inputs) => this.#stateOf(inputs).digest).join(''));
  }

  /** Clears `isCertain` if an input is unreadable, or was saved after the step started. */
  confirm({ inputs, isCertain }: TrackedInputs, startedAt: number): TrackedInputs {
    const isUnmodified = (file: string): boolean =>
      this.#snapshot.hashOf(file) !== undefined &&
      this.#snapshot.isUnmodifiedSince(file, startedAt);
    return { inputs, isCertain: isCertain && this.#stateOf(inputs).present.every(isUnmodified) };
  }

  #stateOf(inputs: Inputs): { present: string[]; digest: string } {
    return memo(this.#states, inputs.id, () => {
      const found = shadowingPathsOf(inputs).filter((place) => this.#snapshot.isFile(place));
      const present = unique([...inputs.files, ...inputs.named, ...found]);
      const hashes = present.map((file) => this.#snapshot.hashOf(file));
      // The digest also records which paths are one file, because `#pragma once` treats two links
      // to a file differently from two copies of it.
      const firstByInode = new Map<string, number>();
      const sameFileAs = present.map((file, index) => {
        const { dev, ino } = this.#snapshot.statOf(file) ?? {};
        return memo(firstByInode, `${dev} ${ino}`, () => index);
      });
      return { present, digest: digestOf(inputs.id, present, hashes, sameFileAs) };
    });
  }
}
