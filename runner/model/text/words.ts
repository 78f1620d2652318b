import { quote, split } from 'shlex';
import { messageOf, UserError } from '../errors.ts';

/** Splits as a shell does, and expands nothing. */
export function splitWords(text: string): string[] {
  try {
    return split(text);
  } catch (error) {
    throw new UserError(`cannot split ${text} into words: ${messageOf(error)}. Check its quotes.`);
  }
}

const CONTROL = /[\x00-\x1f\x7f]/g;

// A control character would be shown escaped, and the pasted command would then name another file.
const quoteWord = (word: string): string =>
  word.search(CONTROL) < 0
    ? quote(word)
    : `$'${word.replace(/[\\']/g, '\\$&').replace(CONTROL, hexEscape)}'`;

const hexEscape = (character: string): string =>
  `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

/** A command that a shell reads back as these words. */
export const joinWords = (words: readonly string[]): string => words.map(quoteWord).join(' ');

export function parsePattern(text: string, flags = ''): RegExp {
  try {
    return new RegExp(text.normalize(), flags);
  } catch (error) {
    throw new UserError(`${messageOf(error)}. Put \\ before a character that is meant literally.`);
  }
}

export const escapePattern = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** By code unit, so that the order is the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
