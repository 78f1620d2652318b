import type { Frame, Thread } from '../../model/stack.ts';
import { plural, widest } from '../text.ts';

export type ShowPath = (file: string) => string;

const MAX_PERIOD = 32;
const MIN_FOLDED = 3;
/** One long C++ name must not push every location off the screen. */
const MAX_NAME_COLUMN = 40;

const isSame = (a: Frame | undefined, b: Frame | undefined): boolean =>
  a !== undefined && a.address === b?.address && a.function === b.function && a.line === b.line;

/**
 * Finds the repeating cycle of frames at `start` that hides the most frames when folded. Returns
 * undefined if none is worth folding.
 */
function cycleAt(frames: Frame[], start: number): { period: number; repeats: number } | undefined {
  let best;
  let hidden = MIN_FOLDED - 1;
  for (let period = 1; period <= MAX_PERIOD; period++) {
    let same = 0;
    while (isSame(frames[start + same], frames[start + period + same])) same++;
    const repeats = Math.floor(same / period);
    if (repeats * period <= hidden) continue;
    hidden = repeats * period;
    best = { period, repeats };
  }
  return best;
}

function nameOf(frame: Frame): string {
  if (frame.function === null) return `?? at ${frame.address}`;
  // An inlined frame's offset counts from the function that contains it, so it is shown only there.
  if (frame.inlined) return `${frame.function} (inlined)`;
  return `${frame.function}+0x${frame.offset.toString(16)}`;
}

function frameLines(frames: Frame[], showPath: ShowPath): string[] {
  const names = frames.map(nameOf);
  const nameWidth = widest(names.filter((name) => name.length <= MAX_NAME_COLUMN));
  const numberWidth = `#${frames.length - 1}`.length;
  return frames.map(({ file, line, library }, index) => {
    const place =
      file === null ? (library ? `in ${library}` : '') : showPath(file) + (line ? `:${line}` : '');
    const number = `#${index}`.padEnd(numberWidth);
    return `${number} ${names[index]?.padEnd(nameWidth)}  ${place}`.trimEnd();
  });
}

function fold(frames: Frame[], lines: string[]): string[] {
  const folded: string[] = [];
  for (let start = 0; start < frames.length;) {
    const { period, repeats } = cycleAt(frames, start) ?? { period: 1, repeats: 0 };
    folded.push(...lines.slice(start, start + period));
    if (repeats > 0) {
      const cycle =
        period === 1 ? `#${start} repeats` : `#${start} to #${start + period - 1} repeat`;
      folded.push(`... ${cycle} ${plural(repeats, 'more time')}`);
    }
    start += period * (repeats + 1);
  }
  return folded;
}

/** Draws a thread's frames, innermost first, and the reason if the walk stopped early. */
export function drawStack(thread: Thread, showPath: ShowPath, folds: boolean): string {
  const { frames, omitted, stop } = thread;
  const lines = frameLines(frames, showPath);
  return [
    ...(folds ? fold(frames, lines) : lines),
    ...(omitted > 0 ? [`... ${plural(omitted, 'frame')} omitted`] : []),
    ...(frames.length + omitted === 0 ? ['no frames'] : []),
    ...(stop === 'completed' ? [] : [`... the walk stopped: ${stop}`]),
  ].join('\n');
}

export function threadTitle(thread: Thread, hasCrashed: boolean): string {
  const notes = [
    ...(hasCrashed ? ['crashed'] : []),
    ...(thread.torn ? ['still running, so its stack may be torn'] : []),
  ];
  return `thread ${thread.id}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}
