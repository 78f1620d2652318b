import { createHash } from 'node:crypto';

/** Random choices that depend only on a text, so that they are the same on every machine. */
export class Random {
  readonly #seed: string;
  #bytes = Buffer.alloc(0);
  #used = 0;
  #refills = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  #word(): number {
    if (this.#used === this.#bytes.length) {
      this.#bytes = createHash('sha512').update(`${this.#refills++} ${this.#seed}`).digest();
      this.#used = 0;
    }
    this.#used += 4;
    return this.#bytes.readUInt32LE(this.#used - 4);
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + (this.#word() % (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.#word() < probability * 2 ** 32;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)] as T;
  }

  bits(count: number): bigint {
    let value = 0n;
    for (let made = 0; made < count; made += 32) value = (value << 32n) | BigInt(this.#word());
    return BigInt.asUintN(count, value);
  }
}
