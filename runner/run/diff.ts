import { isUtf8 } from 'node:buffer';
import { structuredPatch } from 'diff';

const MOST_EDITS = 1000;
const MOST_LINES = 200;
const LONGEST_LINE = 500;
const CONTEXT = 3;

/** A unified diff of bounded size, made in bounded time. */
export function diffOutput(expectedName: string, expected: Buffer, actual: Buffer): string {
  // As UTF-8, two different invalid bytes would look the same.
  const encoding = isUtf8(expected) && isUtf8(actual) ? 'utf8' : 'latin1';
  const [before, after] = [expected.toString(encoding), actual.toString(encoding)];
  const patch = structuredPatch('', '', before, after, '', '', {
    context: CONTEXT,
    maxEditLength: MOST_EDITS,
  });
  const lines = patch
    ? patch.hunks.flatMap((hunk) => [
        `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
        ...hunk.lines,
      ])
    : firstDifference(before.split('\n'), after.split('\n'));
  const shown = lines
    .slice(0, MOST_LINES)
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}...` : line));
  const cut =
    lines.length > MOST_LINES ? [`[... ${lines.length - MOST_LINES} more lines ...]`] : [];
  return [`--- ${expectedName}`, '+++ actual output', ...shown, ...cut, ''].join('\n');
}

function firstDifference(before: string[], after: string[]): string[] {
  const differing = before.findIndex((line, index) => line !== after[index]);
  const at = differing < 0 ? before.length : differing;
  const marked = (mark: string, lines: string[]): string[] =>
    lines.slice(at, at + 10).map((line) => mark + line);
  return [
    `@@ -${at + 1} +${at + 1} @@`,
    ...marked('-', before),
    ...marked('+', after),
    '[... too different to compare further ...]',
  ];
}
