// Shows on standard error what the long steps of a command are doing, and for how long.
import type { createLogUpdate } from 'log-update';
import { now } from '../../host/process/clock.ts';
import { duration, printableLine, shorten } from '../text.ts';
import { isInForeground, liveDisplays } from './screen.ts';

/** How soon a step is first shown, on a terminal and in a log. */
const FIRST_MS = { live: 200, log: 1000 };
const TICK_MS = 100;
const MOST_LIVE_LINES = 12;

/** A log gets a line every ten seconds, and after a while fewer, but at least one a minute. */
export const logPeriodAfter = (elapsedMs: number): number =>
  Math.min(60_000, Math.max(10_000, elapsedMs / 6));

interface ShownStep {
  text: string;
  startedAt: number;
  /** When a log gets its next line. */
  dueAt: number;
}

const steps = new Map<object | undefined, ShownStep>();
let ticker: NodeJS.Timeout | undefined;
let liveLines: ReturnType<typeof createLogUpdate> | undefined;
let areDrawnElsewhere = false;

const isStderrLive = (): boolean => process.stderr.isTTY && process.env['TERM'] !== 'dumb';

const lineOf = ({ text, startedAt }: ShownStep): string =>
  printableLine(`${text}  ${duration(now() - startedAt)}`);

/** Shows the owner's step until this is called with undefined. */
export function showStep(text: string | undefined, owner?: object, startedAt = now()): void {
  if (text === undefined) steps.delete(owner);
  else steps.set(owner, { startedAt, dueAt: startedAt + FIRST_MS.log, ...steps.get(owner), text });
  if (steps.size > 0) ticker ??= setInterval(() => void tick(), TICK_MS).unref();
  else endSteps();
}

export function endSteps(): void {
  steps.clear();
  clearInterval(ticker);
  ticker = undefined;
  eraseSteps();
}

/** Makes room for a lasting line. The steps are drawn again below it. */
export const eraseSteps = (): void => liveLines?.clear();

/** Two live displays on one terminal would overwrite each other, so a run's own can take these in. */
export function drawStepsElsewhere(isSo: boolean): void {
  areDrawnElsewhere = isSo;
  eraseSteps();
}

/** The lines for a terminal of this width. Quicker steps would just flicker. */
export const stepLines = (width: number): string[] =>
  [...steps.values()]
    .filter(({ startedAt }) => now() - startedAt >= FIRST_MS.live)
    .slice(0, MOST_LIVE_LINES)
    .map((step) => shorten(lineOf(step), width));

async function tick(): Promise<void> {
  if (!isStderrLive()) return logDueSteps();
  const { createLogUpdate } = await import('log-update');
  // A pseudo-terminal that was given no size reports zero, and log-update then draws nothing.
  process.stderr.rows ||= 24;
  const lines = areDrawnElsewhere ? [] : stepLines((process.stderr.columns ||= 80) - 1);
  if (lines.length === 0 || !isInForeground()) return eraseSteps();
  liveDisplays.add((liveLines ??= createLogUpdate(process.stderr, { showCursor: true })));
  liveLines(lines.join('\n'));
}

function logDueSteps(): void {
  for (const step of steps.values()) {
    if (now() < step.dueAt) continue;
    process.stderr.write(`${lineOf(step)}\n`);
    step.dueAt = now() + logPeriodAfter(now() - step.startedAt);
  }
}
