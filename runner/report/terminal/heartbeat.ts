import { duration } from '../text.ts';
import { logPeriodAfter } from './steps.ts';
import type { Tally } from './tally.ts';

const MOST_RUNNING = 16;
/** Results that keep coming show that a run is alive, but not that one test has been at it this long. */
const LONG_MS = 5000;

/** Tells a log, on standard error, what a run is doing while its results say nothing of that. */
export class Heartbeat {
  readonly #tally: Tally;
  #timer: NodeJS.Timeout | undefined;
  #hasPrinted = false;

  constructor(tally: Tally) {
    this.#tally = tally;
    this.#arm();
  }

  noteLine(): void {
    this.#hasPrinted = true;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #arm(): void {
    this.#hasPrinted = false;
    this.#timer = setTimeout(() => this.#beat(), logPeriodAfter(this.#tally.elapsedMs)).unref();
  }

  #beat(): void {
    const { done, total, elapsedMs } = this.#tally;
    const running = this.#tally.runningLines(this.#hasPrinted ? LONG_MS : 0);
    if (running.length > 0 || !this.#hasPrinted) {
      const head = `${done}/${total} done  ${duration(elapsedMs)}`;
      const lines = running.length > 0 ? running.slice(0, MOST_RUNNING) : ['building'];
      process.stderr.write(`${head}\n${lines.map((line) => `  ${line}\n`).join('')}`);
    }
    this.#arm();
  }
}
