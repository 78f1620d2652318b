// Reads and writes the text of a file of known failures.
import { isUtf8 } from 'node:buffer';
import { readBytes, statOf } from '../../host/files/files.ts';
import { unlessThrown, UserError, withErrorPrefix } from '../../model/errors.ts';
import { formatSelector, parseSelector, type Selector } from '../../model/text/selector.ts';
import { compareText } from '../../model/text/words.ts';

const LARGEST_FILE_MB = 64;

export interface KnownEntry {
  /** A glob over ids or, if `isExact`, one id. */
  glob: string;
  isExact: boolean;
  selector: Selector | undefined;
  /** The only way of failing that the entry excuses. Without one, it excuses any. */
  way: string | undefined;
  reason: string;
  /** The line as it stands in the file. */
  text: string;
  /** Its number, which a new entry lacks. */
  line?: number;
  /** The comments and blank lines above it, which move with it. */
  above: string[];
}

export interface KnownFile {
  /** The comments that open the file. They stay at its top. */
  header: string[];
  entries: KnownEntry[];
  footer: string[];
  byteOrderMark: string;
  lineEnd: string;
}

const PLAIN_ID = /^[\p{L}\p{M}\d_./=:-]+$/u;
const QUOTED = /^"(?:[^"\\]|\\.)*"/;
const WAY = /(?<=\s)as\s+("(?:[^"\\]|\\.)*")(?=\s*(?:#|$))/;
const REASON_MARK = /(?:\s|(?<=\]))#/;
const isComment = (line: string): boolean => line.trimStart().startsWith('#');
const isBlank = (line: string): boolean => line.trim() === '';

function parseQuoted(text: string): string {
  const parsed = unlessThrown(() => JSON.parse(text) as string);
  if (parsed !== undefined) return parsed;
  throw new UserError(`${text} is not a JSON string. Write a backslash as \\\\.`);
}

/** A way may hold a `#`, and a reason may look like a way, so whichever starts first counts. */
function splitLine(line: string): { head: string; way?: string; comment: string } {
  const end = REASON_MARK.exec(line)?.index ?? line.length;
  const way = WAY.exec(line);
  if (!way || way.index > end)
    return { head: line.slice(0, end).trimEnd(), comment: line.slice(end) };
  return {
    head: line.slice(0, way.index).trimEnd(),
    way: parseQuoted(way[1] ?? '').normalize(),
    comment: line.slice(way.index + way[0].length),
  };
}

function parseEntry(text: string, vocabulary: string[]): Omit<KnownEntry, 'above'> {
  const [quoted = ''] = QUOTED.exec(text.trim()) ?? [];
  const { head, way, comment } = splitLine(text.trim().slice(quoted.length));
  const reason = comment.replace(/^\s*#+\s*/, '');
  const [tail = '', selector] = /(?:^|\s)\[([^[\]]*)\]$/.exec(head) ?? [];
  const bare = head.slice(0, head.length - tail.length).trim();
  const glob = quoted ? parseQuoted(quoted) : bare.replace(/^\.\//, '');
  if (bare.startsWith('!'))
    throw new UserError('a known failure cannot start with "!". List the tests that do fail.');
  if (glob === '' || (quoted && bare !== '') || /^"|\s\[[^\]]*$|\]\s|\sas\s+"/.test(bare))
    throw new UserError(
      'this is not a known failure. Write GLOB [SELECTOR] as "WAY" # REASON, and put an id with brackets or a "#" in double quotes.',
    );
  return {
    glob: glob.normalize(),
    isExact: quoted !== '' || PLAIN_ID.test(glob),
    selector: selector === undefined ? undefined : parseSelector(selector, vocabulary),
    way,
    reason,
    text,
  };
}

export function parseKnownFile(
  content: string,
  shownName: string,
  vocabulary: string[],
): KnownFile {
  const byteOrderMark = content.startsWith('\ufeff') ? '\ufeff' : '';
  const lines = content.slice(byteOrderMark.length).split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  const headerEnd = lines.findIndex((line) => !isComment(line));
  const header = headerEnd < 0 ? lines : lines.slice(0, headerEnd);
  const entries: KnownEntry[] = [];
  let above: string[] = [];
  for (const [index, text] of lines.entries()) {
    if (index < header.length) continue;
    if (isBlank(text) && index === headerEnd) header.push(text);
    else if (isBlank(text) || isComment(text)) above.push(text);
    else {
      const line = index + 1;
      const entry = withErrorPrefix(`${shownName}:${line}`, () => parseEntry(text, vocabulary));
      entries.push({ ...entry, line, above });
      above = [];
    }
  }
  const lineEnd = content.includes('\r\n') ? '\r\n' : '\n';
  return { header, entries, footer: above, byteOrderMark, lineEnd };
}

/** Returns the text of the file, or undefined if there is none. */
export function readKnownText(file: string, shownName: string): string | undefined {
  const stats = statOf(file);
  if (!stats) return undefined;
  if (stats.size > LARGEST_FILE_MB * 2 ** 20)
    throw new UserError(
      `${shownName} is over the limit of ${LARGEST_FILE_MB} MB for known failures. Join its lines with globs.`,
    );
  const bytes = readBytes(file);
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new UserError(`${shownName} is in another encoding. It must be UTF-8: save it again.`);
}

/** Makes the entry for one id. */
export function entryFor(
  id: string,
  selector: Selector | undefined,
  reason: string,
  way?: string,
): KnownEntry {
  const oneLine = reason.replace(/[\s\0-\x1f]+/g, ' ').trim();
  const parts = [
    PLAIN_ID.test(id) && !id.startsWith('./') ? id : JSON.stringify(id),
    selector && `[${formatSelector(selector)}]`,
    way !== undefined && `as ${JSON.stringify(way)}`,
    oneLine && `# ${oneLine}`,
  ];
  const text = parts.filter(Boolean).join('  ');
  return { glob: id.normalize(), isExact: true, selector, way, reason: oneLine, text, above: [] };
}

/** Gives the file's text, with its entries sorted. */
export function formatKnownFile(file: KnownFile): string {
  const { header, entries, footer, byteOrderMark, lineEnd } = file;
  const sorted = entries.toSorted((a, b) => compareText(a.glob, b.glob));
  const body = [...sorted.flatMap(({ above, text }) => [...above, text]), ...footer];
  // Without a gap, an entry's comment would be read as part of the header.
  const gap = isComment(body[0] ?? '') && !isBlank(header.at(-1) ?? '#') ? [''] : [];
  return byteOrderMark + [...header, ...gap, ...body].map((line) => line + lineEnd).join('');
}
