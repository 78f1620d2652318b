type Lane = 'compile' | 'run';

/** Lets `size` tasks work at once. While cases wait to run, compiling gets half of the slots. */
export class Slots {
  readonly size: number;
  readonly #waiting: Record<Lane, (() => void)[]> = { compile: [], run: [] };
  readonly #served: Record<Lane, number> = { compile: 0, run: 0 };
  readonly #busy: Record<Lane, number> = { compile: 0, run: 0 };

  constructor(size: number) {
    this.size = size;
  }

  async use<T>(lane: Lane, task: () => Promise<T>): Promise<T> {
    await new Promise<void>((resolve) => {
      this.#waiting[lane].push(resolve);
      this.#admit();
    });
    try {
      return await task();
    } finally {
      this.#busy[lane]--;
      this.#admit();
    }
  }

  #admit(): void {
    while (this.#busy.compile + this.#busy.run < this.size) {
      const order: Lane[] =
        this.#busy.compile < Math.floor(this.size / 2) ? ['compile', 'run'] : ['run', 'compile'];
      const lane = order.find((name) => this.#served[name] < this.#waiting[name].length);
      if (!lane) return;
      this.#busy[lane]++;
      this.#waiting[lane][this.#served[lane]++]?.();
    }
  }
}
