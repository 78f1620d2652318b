import { now } from '../host/process/clock.ts';
import { duration, printableLine, shorten } from '../report/text.ts';

/** How soon a step is first shown, and how often after that, on a terminal and in a log. */
const TIMES_MS = { live: { first: 200, next: 100 }, log: { first: 1000, next: 10_000 } };

let step: { text: string; startedAt: number; timer: NodeJS.Timeout; isDrawn: boolean } | undefined;

const isLive = (): boolean => process.stderr.isTTY && process.env['TERM'] !== 'dumb';
const CLEAR_LINE = '\r\x1b[K';

/** Shows on standard error what a long step is doing, until it is called with undefined. */
export function showStep(text: string | undefined): void {
  if (text === undefined) {
    clearTimeout(step?.timer);
    if (step?.isDrawn && isLive()) process.stderr.write(CLEAR_LINE);
    step = undefined;
  } else if (step) step.text = text;
  else step = { text, startedAt: now(), timer: drawAfter('first'), isDrawn: false };
}

const drawAfter = (which: 'first' | 'next'): NodeJS.Timeout =>
  setTimeout(draw, TIMES_MS[isLive() ? 'live' : 'log'][which]).unref();

function draw(): void {
  if (!step) return;
  const line = printableLine(`${step.text}  ${duration(now() - step.startedAt)}`);
  process.stderr.write(
    isLive() ? CLEAR_LINE + shorten(line, (process.stderr.columns || 80) - 1) : `${line}\n`,
  );
  step.isDrawn = true;
  step.timer = drawAfter('next');
}
