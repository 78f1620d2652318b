import path from 'node:path';
import { isFile } from '../host/files/files.ts';
import { memo } from '../model/collections.ts';

export type FindPath = (printed: string) => string;

const LONGEST_PATH = 400;
const MOST_SEARCHES = 20;

/**
 * Returns a function that turns a path which a framework printed into one from the project root.
 * The path is relative to wherever the compiler ran, so each of `folders` is tried. It may also
 * begin with what a test printed without a newline, or with the dots of Unity's fixture.
 */
export function sourcePathFinder(root: string, folders: string[]): FindPath {
  const found = new Map<string, string>();
  const answers = new Map<string, string>();
  let searchesLeft = MOST_SEARCHES;

  function lookUp(text: string): string | undefined {
    if (text.includes('\0')) return undefined;
    const file = [root, ...folders].map((folder) => path.resolve(folder, text)).find(isFile);
    if (file !== undefined) found.set(text, path.relative(root, file));
    return found.get(text);
  }

  function search(text: string): string | undefined {
    for (const [known, file] of found) if (text.endsWith(known)) return file;
    if (searchesLeft-- <= 0) return undefined;
    for (let start = 1; start < text.length; start++) {
      const file = lookUp(text.slice(start));
      if (file !== undefined) return file;
    }
    return undefined;
  }

  return (printed) => {
    const text = printed.slice(-LONGEST_PATH);
    return memo(
      answers,
      text,
      () => lookUp(text) ?? search(text) ?? text.replace(/^[.!]+(?=\w)/, ''),
    );
  };
}
