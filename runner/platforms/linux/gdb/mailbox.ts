import { within } from '../../../host/process/clock.ts';

/** A queue with one reader, who can wait for the next item. */
export class Mailbox<T> {
  readonly #items: T[] = [];
  #wake: (() => void) | undefined;
  #isClosed = false;

  put(item: T): void {
    this.#items.push(item);
    this.#wake?.();
  }

  close(): void {
    this.#isClosed = true;
    this.#wake?.();
  }

  clear(): void {
    this.#items.length = 0;
  }

  /** Waits for the next item. Gives undefined on a timeout, or once closed and empty. */
  async take(timeoutMs: number): Promise<T | undefined> {
    if (this.#items.length === 0 && !this.#isClosed)
      await within(timeoutMs, new Promise<void>((resolve) => (this.#wake = resolve)));
    return this.#items.shift();
  }
}
