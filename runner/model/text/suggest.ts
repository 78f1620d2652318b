import { closest, distance } from 'fastest-levenshtein';

const MOST_LISTED = 25;

/** A word counts as a slip for another if most of it is right, or if one is the start of the other. */
function isSlipFor(word: string, known: string): boolean {
  const shorter = Math.min(word.length, known.length);
  const isCutShort = shorter >= 3 && (known.startsWith(word) || word.startsWith(known));
  return isCutShort || distance(word, known) <= (shorter < 4 ? 1 : shorter < 9 ? 2 : 3);
}

/**
 * Gives the last sentence of an error about an unknown word. It suggests the closest known word, and
 * where none is close it is `otherwise`.
 */
export function didYouMean(
  word: string,
  known: readonly string[],
  otherwise = known.length <= MOST_LISTED
    ? `Choose among ${known.join(', ')}.`
    : 'Check its spelling.',
): string {
  const written = word.slice(0, 100).toLowerCase();
  const near = known.filter((one) => isSlipFor(written, one.toLowerCase()));
  return near.length > 0 ? `Did you mean "${closest(word.slice(0, 100), near)}"?` : otherwise;
}
