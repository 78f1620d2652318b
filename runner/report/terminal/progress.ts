import type { createLogUpdate } from 'log-update';
import { listCounts } from '../content/counts.ts';
import { duration, shorten } from '../text.ts';
import { colour, isInForeground, liveDisplays, print, screenWidth } from './screen.ts';
import { drawStepsElsewhere, stepLines } from './steps.ts';
import { paintedCounts } from './summary.ts';
import type { Tally } from './tally.ts';

const TICK_MS = 100;
const MAX_RUNNING = 4;
const MAX_BAR = 24;
/** A running case is listed only after this long, since quicker ones would just flicker. */
const SLOW_MS = 500;

/** The live lines at the bottom of a terminal, with a progress bar and the slow cases. */
export class Progress {
  readonly #tally: Tally;
  readonly #timer = setInterval(() => void this.#tick(), TICK_MS).unref();
  #log: ReturnType<typeof createLogUpdate> | undefined;
  #isOver = false;

  constructor(tally: Tally) {
    this.#tally = tally;
    drawStepsElsewhere(true);
    // A pseudo-terminal that was given no size reports zero, and log-update then draws nothing.
    process.stdout.rows ||= 24;
    process.stdout.columns ||= 80;
  }

  /** Prints a permanent line above the progress display. */
  print(line: string): void {
    this.#log?.clear();
    print(line);
    if (isInForeground()) this.#log?.(this.#frame());
  }

  stop(): void {
    this.#isOver = true;
    drawStepsElsewhere(false);
    clearInterval(this.#timer);
    this.#log?.clear();
    if (this.#log) liveDisplays.delete(this.#log);
  }

  async #tick(): Promise<void> {
    // The library is loaded on the first tick, so that a quick run never pays for it.
    const { createLogUpdate } = await import('log-update');
    if (this.#isOver || !process.stdout.writable) return;
    // Keep the cursor visible, because a hidden cursor would stay hidden if kit-rt were killed.
    this.#log ??= createLogUpdate(process.stdout, { showCursor: true });
    liveDisplays.add(this.#log);
    if (isInForeground()) this.#log(this.#frame());
  }

  #frame(): string {
    const { done, total, elapsedMs } = this.#tally;
    const width = screenWidth() - 1;
    const barWidth = Math.min(MAX_BAR, Math.floor(width / 4));
    const filled = Math.floor((barWidth * Math.min(done, total)) / (total || 1));
    const bar = `[${'='.repeat(filled).padEnd(barWidth)}]`;
    const doing = this.#tally.runningLines(0).length > 0 ? 'running' : 'building';
    const counts = paintedCounts(listCounts(this.#tally.counts)) || doing;
    const slow = [...this.#tally.runningLines(SLOW_MS).slice(0, MAX_RUNNING), ...stepLines(width)];
    return [
      `${bar} ${done}/${total}  ${duration(elapsedMs)}  ${counts}`,
      ...slow.map((line) => colour.dim(shorten(`  ${line}`, width))),
    ].join('\n');
  }
}
