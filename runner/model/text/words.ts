import { quote, split } from 'shlex';
import { messageOf, UserError } from '../errors.ts';

/** Splits text into words as a shell does, but expands nothing. */
export function splitWords(text: string): string[] {
  try {
    return split(text);
  } catch (error) {
    throw new UserError(`cannot split ${text} into words: ${messageOf(error)}. Check its quotes.`);
  }
}

const CONTROL = /[\x00-\x1f\x7f]/g;

// Control characters need `$'...'` quoting. Reports show a raw one escaped, so a command pasted
// from a report would name a different file.
const quoteWord = (word: string): string =>
  word.search(CONTROL) < 0
    ? quote(word)
    : `$'${word.replace(/[\\']/g, '\\$&').replace(CONTROL, hexEscape)}'`;

const hexEscape = (character: string): string =>
  `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

/** Quotes and joins words into a command line that a shell splits into the same words. */
export const joinWords = (words: readonly string[]): string => words.map(quoteWord).join(' ');

export function parsePattern(text: string, flags = ''): RegExp {
  try {
    return new RegExp(text.normalize(), flags);
  } catch (error) {
    throw new UserError(`${messageOf(error)}. Put \\ before a character that is meant literally.`);
  }
}

export const escapePattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** Compares by UTF-16 code unit, so that the order is the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** Spells a config key as flags and directives do: `timeoutFactor` gives `timeout-factor`. */
export const hyphenate = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Names the first `most` items and counts the rest, as in `a, b and 3 more`. `ofWhat` follows that. */
export function listSome(names: string[], most: number, ofWhat = ''): string {
  const more = names.length - most;
  return names.slice(0, most).join(', ') + (more > 0 ? ` and ${more} more${ofWhat}` : '');
}

const MOST_SHOWN = 20;

/** Cuts a long list of messages short. */
export function firstFew(lines: string[]): string[] {
  const more = lines.length - MOST_SHOWN;
  return [...lines.slice(0, MOST_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])];
}
