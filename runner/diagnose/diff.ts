import { structuredPatch } from 'diff';
import { isUtf8 } from 'node:buffer';
import type { WorkerPool } from '../host/worker-pool.ts';

const MOST_EDITS = 1000;
const MOST_LINES = 200;
const LONGEST_LINE = 500;
const CONTEXT = 3;
const NEWLINE = 0x0a;

/** The diff library needs hundreds of bytes per line, so it is given one such window at a time. */
const WINDOW = { lines: 3000, bytes: 2 ** 20 };

/** A smaller pair is compared in less time than a worker needs to start. */
const LARGE_BYTES = 100_000;

/** A read position in either the expected or the actual output. */
interface Side {
  bytes: Buffer;
  offset: number;
  line: number;
}

/** Makes a unified diff of the first differences, in bounded time and memory. */
export function diffOutput(expectedName: string, expected: Buffer, actual: Buffer): string {
  // Invalid UTF-8 is read as Latin-1, or two different invalid bytes would decode alike.
  const encoding = isUtf8(expected) && isUtf8(actual) ? 'utf8' : 'latin1';
  const before: Side = { bytes: expected, offset: 0, line: 0 };
  const after: Side = { bytes: actual, offset: 0, line: 0 };
  const lines: string[] = [];
  let isWhole = false;
  while (!isWhole && lines.length <= MOST_LINES) {
    if (!skipEqualLines(before, after)) return draw(expectedName, lines, true);
    const [old, now] = [windowOf(before), windowOf(after)];
    const [oldText, newText] = [old.toString(encoding), now.toString(encoding)];
    const options = { context: CONTEXT, maxEditLength: MOST_EDITS };
    const hunks = structuredPatch('', '', oldText, newText, '', '', options)?.hunks;
    if (!hunks?.length) {
      lines.push(...firstDifference(oldText.split('\n'), newText.split('\n'), before, after));
      return draw(expectedName, lines, true);
    }
    isWhole = [before, after].every(
      (side) => side.offset + windowOf(side).length === side.bytes.length,
    );
    // Later hunks may exist only because the window cut the text off, so keep just the first.
    const trusted = isWhole ? hunks : hunks.slice(0, 1);
    for (const { oldStart, oldLines, newStart, newLines, lines: changed } of trusted) {
      const heading = `@@ -${before.line + oldStart},${oldLines} +${after.line + newStart},${newLines} @@`;
      lines.push(heading, ...changed);
      if (isWhole) continue;
      skipLines(before, oldStart - 1 + oldLines);
      skipLines(after, newStart - 1 + newLines);
    }
  }
  return draw(expectedName, lines, isWhole);
}

/** Does `diffOutput` in a worker, where each `Buffer` arrives as plain bytes. */
export function diffCopies([name, expected, actual]: [string, Uint8Array, Uint8Array]): string {
  const wrap = (bytes: Uint8Array): Buffer =>
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return diffOutput(name, wrap(expected), wrap(actual));
}

/** Like `diffOutput`, but leaves large outputs to a worker, so that other tests can start and end. */
export const diffWithoutBlocking = async (
  workers: WorkerPool,
  name: string,
  expected: Buffer,
  actual: Buffer,
): Promise<string> =>
  expected.length + actual.length > LARGE_BYTES
    ? workers.run('diffCopies', [name, expected, actual])
    : diffOutput(name, expected, actual);

function draw(expectedName: string, lines: string[], areAll: boolean): string {
  const shown = lines
    .slice(0, MOST_LINES)
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}...` : line));
  const more = areAll ? `${lines.length - MOST_LINES} more lines` : 'more differences';
  const cut = lines.length > MOST_LINES ? [`[... ${more} ...]`] : [];
  return [`--- ${expectedName}`, '+++ actual output', ...shown, ...cut, ''].join('\n');
}

/** Moves both sides to a few lines before their next difference. Returns false if there is none. */
function skipEqualLines(before: Side, after: Side): boolean {
  const [old, now] = [before.bytes.subarray(before.offset), after.bytes.subarray(after.offset)];
  let [at, equalLines] = [0, 0];
  for (; at < old.length && old[at] === now[at]; at++) if (old[at] === NEWLINE) equalLines++;
  for (const side of [before, after]) skipLines(side, equalLines - CONTEXT);
  return at < old.length || at < now.length;
}

function skipLines(side: Side, count: number): void {
  for (let left = count; left > 0 && side.offset < side.bytes.length; left--, side.line++)
    side.offset = side.bytes.indexOf(NEWLINE, side.offset) + 1 || side.bytes.length;
}

function windowOf(side: Side): Buffer {
  const end = { ...side };
  skipLines(end, WINDOW.lines);
  return side.bytes.subarray(side.offset, Math.min(end.offset, side.offset + WINDOW.bytes));
}

function firstDifference(before: string[], after: string[], old: Side, now: Side): string[] {
  const differing = before.findIndex((line, index) => line !== after[index]);
  const at = differing < 0 ? before.length : differing;
  const marked = (mark: string, lines: string[]): string[] =>
    lines.slice(at, at + 10).map((line) => mark + line);
  return [
    `@@ -${old.line + at + 1} +${now.line + at + 1} @@`,
    ...marked('-', before),
    ...marked('+', after),
    '[... too different to compare further ...]',
  ];
}
