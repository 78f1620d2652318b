/** Checks the numbers of a TAP document's tests, which may come in any order. */
export class TapIds {
  latest = 0;
  #highest = 0;
  /** Every number up to this has been seen, so tests that come in order take no memory. */
  #unbroken = 0;
  readonly #early = new Set<number>();
  #fault: string | undefined;

  /** A test without a number follows the one before it. */
  add(given: number | undefined): void {
    const id = (this.latest = given ?? this.latest + 1);
    this.#highest = Math.max(this.#highest, id);
    if (id === 0) this.#fault ??= 'a TAP test has the number 0';
    else if (id <= this.#unbroken || this.#early.has(id))
      this.#fault ??= `two TAP tests have the number ${id}`;
    else if (id === this.#unbroken + 1) this.#unbroken++;
    else if (given !== undefined) this.#early.add(id);
    while (this.#early.delete(this.#unbroken + 1)) this.#unbroken++;
  }

  /** Says what is wrong with the numbers, if they should be those from 1 to `count`. */
  faultFor(count: number): string | undefined {
    const outside = `TAP test ${this.#highest} is outside 1..${count}`;
    return this.#fault ?? (this.#highest > count ? outside : undefined);
  }
}
