import { failureLinesIn } from '../model/text/failure-lines.ts';

// Matches control characters other than tab and newline, invisible and bidirectional formatting
// characters, and characters that XML cannot hold.
const HIDDEN =
  /[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb\ufffe\uffff\ud800-\udfff]/gu;

function escapeOf(character: string): string {
  if (character === '\r') return '\\r';
  const hex = character.charCodeAt(0).toString(16);
  return hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : `\\u${hex.padStart(4, '0')}`;
}

/** Shows every character that could hide, move or recolour text as an escape, such as `\x1b`. */
export const visible = (text: string): string => text.replace(HIDDEN, escapeOf);

/** Makes untrusted text safe for a terminal or a CI log, keeping its newlines and tabs. */
export const printable = (text: string): string =>
  visible(text)
    // CI runners treat `::` after any indentation, and `##[` anywhere in a line, as a command.
    .replace(/^([^\S\n]*):(?=:)/gm, '$1\\x3a')
    .replace(/(##(?:vso)?)\[/gi, '$1\\x5b');

/** Like `printable`, but also escapes newlines and tabs, so that the text stays on one line. */
export const printableLine = (text: string): string =>
  printable(text.replaceAll('\n', '\\n').replaceAll('\t', '\\t'));

export interface Limit {
  chars: number;
  lines?: number;
  /** The name of a file that has the full text, to mention where the text is cut. */
  rest?: string;
}

const MOST_FAILURE_LINES = 10;

/**
 * Cuts the middle out of a text that is over the limit, and puts a note in its place. A few lines of
 * the middle that tell of a failure are kept.
 */
export function clip(text: string, { chars, lines = Infinity, rest }: Limit): string {
  if (text.length <= chars && lines === Infinity) return text;
  const edge = Math.ceil(chars / 2);
  const edgeLines = Math.ceil(lines / 2);
  const head = text.slice(0, edge).split('\n').slice(0, edgeLines).join('\n');
  const tail = text.slice(-edge).split('\n').slice(-edgeLines).join('\n');
  const note = `\n[... cut here${rest ? `; more in ${rest}` : ''} ...]\n`;
  if (head.length + note.length + tail.length >= text.length) return text;
  // Whole lines, since the head may end inside one and the tail begin inside one.
  const end = text.indexOf('\n', text.length - tail.length - 1) + 1 || text.length;
  const middle = text.slice(text.lastIndexOf('\n', head.length) + 1, end);
  const most = Math.min(MOST_FAILURE_LINES, Math.floor(chars / 400));
  const kept = failureLinesIn(middle, most).join('\n');
  return head + (kept ? `\n[... cut here ...]\n${kept}` : '') + note + tail;
}

/** Truncates text to `width` characters, ending with `...` if anything was cut. */
export const shorten = (text: string, width: number): string =>
  text.length <= width ? text : `${text.slice(0, Math.max(0, width - 3))}...`;

export const indent = (text: string): string =>
  text
    .split('\n')
    .map((line) => line && `  ${line}`)
    .join('\n');

export const widest = (texts: string[]): number =>
  texts.reduce((width, text) => Math.max(width, text.length), 0);

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export const plural = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Makes untrusted text safe inside an HTML element or a quoted attribute. */
export const escapeHtml = (text: string): string =>
  visible(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
