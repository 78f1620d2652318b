import { closest } from 'fastest-levenshtein';

/** Suggests the closest known word, as the last sentence of an error about an unknown one. */
export const didYouMean = (word: string, known: readonly string[]): string =>
  `Did you mean "${closest(word.slice(0, 100), known)}"?`;
