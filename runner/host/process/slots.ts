/**
 * The kind of work that a slot is taken for. A `queued` task runs commands only through the
 * supervisor's queue, which holds those to the number of slots by itself.
 */
type Lane = 'compile' | 'run' | 'queued';

interface Waiter {
  lane: Lane;
  admit: () => void;
}

/** A task's hold on a slot. */
export interface Slot {
  /** For a `queued` task, the `sharedCores` that each of its commands must have. */
  readonly sharedCores: number | undefined;
  /** Waits until the task has a slot of its own, in which it may run any command. */
  makeOwn(): Promise<void>;
}

/**
 * Lets `size` tasks work at once, in the order in which they asked. While compiling and running both
 * have tasks waiting, compiling gets half of the slots, so that results arrive before everything is
 * built. While there are only `queued` tasks, `mostQueued` of them are let in.
 */
export class Slots {
  readonly size: number;
  readonly #mostQueued: number;
  readonly #half: number;
  /** `served` is the index of the next request, since `shift` is slow on a long queue. */
  readonly #compiling = { waiting: [] as Waiter[], served: 0 };
  readonly #running = { waiting: [] as Waiter[], served: 0 };
  readonly #busy: Record<Lane, number> = { compile: 0, run: 0, queued: 0 };

  constructor(size: number, mostQueued = size) {
    this.size = size;
    this.#mostQueued = mostQueued;
    this.#half = Math.floor(size / 2);
  }

  /** How many slots compiling can count on now. */
  get forCompiling(): number {
    const areRunsWaiting = this.#running.served < this.#running.waiting.length;
    return areRunsWaiting ? Math.max(1, this.#half) : this.size;
  }

  /** Runs the task as soon as a slot is free. An urgent one goes ahead of those that wait. */
  async use<T>(lane: Lane, task: (slot: Slot) => Promise<T>, isUrgent = false): Promise<T> {
    await this.#take(lane, isUrgent);
    const slot = {
      sharedCores: lane === 'queued' ? this.size : undefined,
      makeOwn: async (): Promise<void> => {
        if (lane !== 'queued') return;
        [lane, slot.sharedCores] = ['run', undefined];
        this.#busy.queued--;
        await this.#take(lane, true);
      },
    };
    try {
      return await task(slot);
    } finally {
      this.#busy[lane]--;
      this.#admitWaiting();
    }
  }

  #take(lane: Lane, isUrgent: boolean): Promise<void> {
    return new Promise((admit) => {
      const { waiting, served } = lane === 'compile' ? this.#compiling : this.#running;
      waiting.splice(isUrgent ? served : waiting.length, 0, { lane, admit });
      this.#admitWaiting();
    });
  }

  #admitWaiting(): void {
    for (;;) {
      const { compile, run, queued } = this.#busy;
      const isCompileWaiting = this.#compiling.served < this.#compiling.waiting.length;
      const isRunWaiting = this.#running.served < this.#running.waiting.length;
      const compilesNext = isCompileWaiting && (compile < this.#half || !isRunWaiting);
      const line = compilesNext ? this.#compiling : this.#running;
      const next = line.waiting[line.served];
      const areAllQueued = next?.lane === 'queued' && compile + run === 0 && !isCompileWaiting;
      if (!next || compile + run + queued >= (areAllQueued ? this.#mostQueued : this.size)) return;
      this.#busy[next.lane]++;
      line.served++;
      next.admit();
    }
  }
}
