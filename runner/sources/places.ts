import path from 'node:path';
import { escapePattern } from '../model/text/words.ts';

/**
 * Returns a function that replaces the absolute paths of the root and the folders with
 * placeholders, since those paths differ between machines.
 */
export function placeRemover(root: string, folders: string[]): (text: string) => string {
  const absolute = folders.filter((folder) => path.isAbsolute(folder) && folder !== '/');
  const labels = new Map([root, ...absolute].map((folder, index) => [folder, `<${index}>`]));
  const longestFirst = [...labels.keys()].toSorted((a, b) => b.length - a.length);
  const place = new RegExp(longestFirst.map(escapePattern).join('|'), 'g');
  return (text) => text.replace(place, (folder) => labels.get(folder) ?? folder);
}

/** A shard's record keeps this much of each file's hash. */
export const HASH_LENGTH = 16;
