// kit-rt's own clock. Like the supervisor's, it stands still while kit-rt is suspended.

let suspendedMs = 0;

/** Returns milliseconds. It avoids `performance`, which takes 2 ms to load. */
export const now = (): number => process.uptime() * 1000 - suspendedMs;

/** Leaves the time that `wait` takes off the clock. */
export function withClockStopped(wait: () => void): void {
  const before = now();
  wait();
  suspendedMs += now() - before;
}

/** A timer on that clock, for a limit whose passing counts against a command. */
export class Deadline {
  readonly #limitMs: number;
  readonly #action: () => void;
  #dueAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(limitMs: number, action: () => void) {
    this.#limitMs = Math.max(0, limitMs);
    this.#action = action;
    this.restart();
  }

  restart(): void {
    this.#dueAt = now() + this.#limitMs;
    this.#arm();
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }

  #arm(): void {
    this.cancel();
    const expire = (): void => (now() < this.#dueAt ? this.#arm() : this.#action());
    this.#timer = setTimeout(expire, Math.max(1, this.#dueAt - now()));
  }
}

/** Gives the promise's value, or undefined if it has none within that time. */
export function within<T>(limitMs: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    // `setImmediate` lets what arrived while the event loop was busy beat the limit.
    const deadline = new Deadline(limitMs, () => setImmediate(resolve, undefined));
    promise.finally(() => deadline.cancel()).then(resolve, reject);
  });
}
