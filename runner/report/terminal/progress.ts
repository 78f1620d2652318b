import type { createLogUpdate } from 'log-update';
import { keyOf, type Result, type ResultKey } from '../../model/result.ts';
import { addTo, listCounts, sumOf, type Counts } from '../content/counts.ts';
import { suiteName } from '../content/table.ts';
import { duration, printableLine, shorten } from '../text.ts';
import { colour, print, screenWidth } from './screen.ts';
import { paintedCounts } from './summary.ts';

const TICK_MS = 100;
const MAX_RUNNING = 4;
const MAX_BAR = 24;
/** A running case is listed only after this long, since quicker ones would just flicker. */
const SLOW_MS = 500;

/** The live lines at the bottom of a terminal, with a progress bar and the slow cases. */
export class Progress {
  readonly #total: number;
  readonly #startedAt = Date.now();
  readonly #counts: Counts = {};
  readonly #running = new Map<string, { key: ResultKey; since: number }>();
  readonly #timer = setInterval(() => void this.#tick(), TICK_MS).unref();
  #log: ReturnType<typeof createLogUpdate> | undefined;
  #isOver = false;

  constructor(total: number) {
    this.#total = total;
    // A pseudo-terminal that was given no size reports zero, and log-update then draws nothing.
    process.stdout.rows ||= 24;
    process.stdout.columns ||= 80;
  }

  start(key: ResultKey): void {
    this.#running.set(keyOf(key), { key, since: Date.now() });
  }

  finish(result: Result): void {
    this.#running.delete(keyOf(result));
    addTo(this.#counts, result.status);
  }

  /** Prints a permanent line above the progress display. */
  print(line: string): void {
    this.#log?.clear();
    print(line);
    this.#log?.(this.#frame());
  }

  stop(): void {
    this.#isOver = true;
    clearInterval(this.#timer);
    this.#log?.clear();
  }

  async #tick(): Promise<void> {
    // The library is loaded on the first tick, so that a quick run never pays for it.
    const { createLogUpdate } = await import('log-update');
    if (this.#isOver || !process.stdout.writable) return;
    // Keep the cursor visible, because a hidden cursor would stay hidden if kit-rt were killed.
    this.#log ??= createLogUpdate(process.stdout, { showCursor: true });
    this.#log(this.#frame());
  }

  #frame(): string {
    const now = Date.now();
    const done = sumOf(this.#counts);
    const width = screenWidth() - 1;
    const barWidth = Math.min(MAX_BAR, Math.floor(width / 4));
    const filled = Math.floor((barWidth * Math.min(done, this.#total)) / (this.#total || 1));
    const bar = `[${'='.repeat(filled).padEnd(barWidth)}]`;
    const counts = paintedCounts(listCounts(this.#counts)) || 'building';
    const slow = [...this.#running.values()].filter(({ since }) => now - since >= SLOW_MS);
    return [
      `${bar} ${done}/${this.#total}  ${duration(now - this.#startedAt)}  ${counts}`,
      ...slow.slice(0, MAX_RUNNING).map(({ key, since }) => {
        const line = `  running ${duration(now - since)}  ${suiteName(key)}  ${key.case}`;
        return colour.dim(shorten(printableLine(line), width));
      }),
    ].join('\n');
  }
}
