import { now } from '../../host/process/clock.ts';
import { keyOf, type Result, type ResultKey } from '../../model/result.ts';
import { addTo, sumOf, type Counts } from '../content/counts.ts';
import { suiteName } from '../content/table.ts';
import { duration, printableLine } from '../text.ts';

/** Follows a run: how many results it has, and which tests are running. */
export class Tally {
  readonly total: number;
  readonly counts: Counts = {};
  readonly #startedAt = now();
  readonly #running = new Map<string, { key: ResultKey; since: number }>();

  constructor(total: number) {
    this.total = total;
  }

  start(key: ResultKey): void {
    this.#running.set(keyOf(key), { key, since: now() });
  }

  finish(result: Result): void {
    this.#running.delete(keyOf(result));
    addTo(this.counts, result.status);
  }

  get done(): number {
    return sumOf(this.counts);
  }

  get elapsedMs(): number {
    return now() - this.#startedAt;
  }

  /** A line for each test that has been running for at least this long, the oldest first. */
  runningLines(leastMs: number): string[] {
    return [...this.#running.values()]
      .filter(({ since }) => now() - since >= leastMs)
      .map(({ key, since }) =>
        printableLine(`running ${duration(now() - since)}  ${suiteName(key)}  ${key.case}`),
      );
  }
}
