import { closest } from 'fastest-levenshtein';

/** The end of an error about a word that is not among `known`. */
export const didYouMean = (word: string, known: readonly string[]): string =>
  `Did you mean "${closest(word.slice(0, 100), known)}"?`;
