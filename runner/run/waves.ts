/**
 * Starts work a wave at a time. All at once, a large run would hold every object file and promise;
 * one at a time, the compiler's batches would never fill.
 */
export class Waves {
  readonly #size: number;
  #underWay = 0;
  #onRoom: () => void = () => {};

  constructor(size: number) {
    this.#size = size;
  }

  /** The next wave starts when no more than a wave of the work given here is left. */
  track(work: Promise<unknown>): void {
    const leave = (): void => {
      if (--this.#underWay === this.#size) this.#onRoom();
    };
    this.#underWay++;
    work.then(leave, leave);
  }

  async each<T>(items: T[], start: (item: T) => Promise<void>): Promise<void> {
    const waves: Promise<unknown>[] = [];
    for (let at = 0; at < items.length; at += this.#size) {
      if (this.#underWay > this.#size) await new Promise<void>((room) => (this.#onRoom = room));
      const wave = Promise.all(items.slice(at, at + this.#size).map(start));
      // A failure is thrown below, once every wave has started.
      wave.catch(() => {});
      waves.push(wave);
    }
    await Promise.all(waves);
  }
}
