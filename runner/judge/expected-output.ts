export const LARGEST_OUTPUT = 16 * 2 ** 20;

const BYTE_ORDER_MARK = Buffer.from('\ufeff');
const [NEWLINE, RETURN] = [0x0a, 0x0d];

const withoutMark = (text: Buffer): Buffer =>
  text.subarray(BYTE_ORDER_MARK.equals(text.subarray(0, 3)) ? 3 : 0);

/**
 * Removes the byte-order mark and CRLF line ends that an editor or Git on Windows may have added.
 * Line ends are left alone if the file mixes LF and CRLF.
 */
export function asUnixText(expected: Buffer): Buffer {
  const text = withoutMark(expected);
  if (!text.includes('\r\n')) return text;
  // This copies bytes, since `replace` on a string of millions of lines takes hundreds of
  // megabytes.
  const unix = Buffer.allocUnsafe(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === NEWLINE && text[at - 1] !== RETURN) return text;
    if (text[at] !== RETURN || text[at + 1] !== NEWLINE) unix[length++] = text[at] ?? 0;
  }
  return unix.subarray(0, length);
}

export const outputMatches = (expected: Buffer, actual: Buffer): boolean =>
  expected.equals(actual) ||
  withoutMark(expected).equals(actual) ||
  asUnixText(expected).equals(actual);

/** Gives new output the byte-order mark and line ends of the old file, so that its diff is small. */
export function inStyleOf(old: Buffer, output: Buffer): Buffer {
  const mark = old.subarray(0, old.length - withoutMark(old).length);
  const wantsReturns = asUnixText(old).length < withoutMark(old).length && !output.includes('\r\n');
  const text = wantsReturns
    ? Buffer.from(output.toString('latin1').split('\n').join('\r\n'), 'latin1')
    : output;
  const styled = Buffer.concat([mark, mark.length > 0 ? withoutMark(text) : text]);
  return styled.length <= LARGEST_OUTPUT && outputMatches(styled, output) ? styled : output;
}

/** Says where the output is wrong, but not what it holds there, which may change with each run. */
export function describeWrongLines(expected: Buffer, actual: Buffer): string {
  // Plain indexes, since a list of millions of lines takes hundreds of megabytes.
  const [wanted, printed] = [asUnixText(expected), asUnixText(actual)];
  const endOfLine = (text: Buffer, start: number): number =>
    text.indexOf(NEWLINE, start) + 1 || text.length;
  let [first, count] = [0, 0];
  for (let [line, a, b] = [1, 0, 0]; a < wanted.length || b < printed.length; line++) {
    const [aEnd, bEnd] = [endOfLine(wanted, a), endOfLine(printed, b)];
    if (wanted.compare(printed, b, bEnd, a, aEnd) !== 0 && count++ === 0) first = line;
    [a, b] = [aEnd, bEnd];
  }
  return count === 1 ? `in line ${first}` : `in ${count} lines from line ${first}`;
}

/** The number of the first printed line that is wrong. It is 0 if the output only ends too soon. */
export function firstWrongLine(expected: Buffer, actual: Buffer): number {
  const wanted = asUnixText(expected);
  let line = 1;
  for (const [at, byte] of asUnixText(actual).entries()) {
    if (byte !== wanted[at]) return line;
    if (byte === NEWLINE) line++;
  }
  return 0;
}

const isUtf16 = (bytes: Buffer): boolean =>
  /^(?:\xff\xfe|\xfe\xff)/.test(bytes.toString('latin1', 0, 2));

/** Whether the expected file is in UTF-16 and the output is not, which makes a diff useless. */
export const isSavedAsUtf16 = (expected: Buffer, actual: Buffer): boolean =>
  isUtf16(expected) && !isUtf16(actual);
