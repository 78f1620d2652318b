/** The kind of work that a slot is taken for. */
type Lane = 'compile' | 'run';

/**
 * Lets `size` tasks work at once, in the order in which they asked. While both lanes have tasks
 * waiting, compiling gets half of the slots, so that results arrive before everything is built.
 */
export class Slots {
  readonly size: number;
  readonly #half: number;
  readonly #waiting: Record<Lane, (() => void)[]> = { compile: [], run: [] };
  /** The index of each lane's next waiting request, since `shift` is slow on a long queue. */
  readonly #served: Record<Lane, number> = { compile: 0, run: 0 };
  readonly #busy: Record<Lane, number> = { compile: 0, run: 0 };

  constructor(size: number) {
    this.size = size;
    this.#half = Math.floor(size / 2);
  }

  /** How many slots compiling can count on now. */
  get forCompiling(): number {
    const areRunsWaiting = this.#served.run < this.#waiting.run.length;
    return areRunsWaiting ? Math.max(1, this.#half) : this.size;
  }

  /** Runs the task as soon as a slot is free. An urgent one goes ahead of those that wait. */
  async use<T>(lane: Lane, task: () => Promise<T>, isUrgent = false): Promise<T> {
    await new Promise<void>((admit) => {
      const waiting = this.#waiting[lane];
      waiting.splice(isUrgent ? this.#served[lane] : waiting.length, 0, admit);
      this.#admitWaiting();
    });
    try {
      return await task();
    } finally {
      this.#busy[lane]--;
      this.#admitWaiting();
    }
  }

  #admitWaiting(): void {
    for (;;) {
      const order: Lane[] =
        this.#busy.compile < this.#half ? ['compile', 'run'] : ['run', 'compile'];
      const lane = order.find((name) => this.#served[name] < this.#waiting[name].length);
      const admit = lane && this.#waiting[lane][this.#served[lane]];
      if (!admit || this.#busy.compile + this.#busy.run >= this.size) return;
      this.#busy[lane]++;
      this.#served[lane]++;
      admit();
    }
  }
}
