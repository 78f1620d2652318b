/** How many bytes are kept from each end of a very long line. */
const LINE_EDGE = 2048;
const NEWLINE = 0x0a;

/**
 * Yields the lines of some output, without white space at their ends. A very long line loses its
 * middle, since a framework's own words come first or follow what a test left unterminated.
 */
export function* outputLines(bytes: Buffer): Generator<string> {
  for (let start = 0; start < bytes.length;) {
    let end = start;
    while (end < bytes.length && bytes[end] !== NEWLINE) end++;
    if (end === start) yield '';
    else if (end - start <= 2 * LINE_EDGE) yield bytes.toString('utf8', start, end).trimEnd();
    else {
      const head = bytes.toString('utf8', start, start + LINE_EDGE);
      yield `${head} ... ${bytes.toString('utf8', end - LINE_EDGE, end)}`.trimEnd();
    }
    start = end + 1;
  }
}

/** Like `outputLines`, but removes colour codes. */
export function* uncolouredLines(bytes: Buffer): Generator<string> {
  for (const line of outputLines(bytes))
    yield line.includes('\x1b') ? line.replace(/\x1b\[[\d;]*m/g, '').trimEnd() : line;
}
