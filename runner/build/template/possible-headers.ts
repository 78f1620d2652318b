// A tuple's own command without `{depfile}` does not report what it reads. A scan of the sources
// then tells `--watch` and a shard's record which headers may matter.
import path from 'node:path';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { readText } from '../../host/files/files.ts';
import { INCLUDE_FOLDER } from '../compiler-flags.ts';
import { foldersNamedBy } from '../inputs/named.ts';
import { includedNames } from '../inputs/source-text.ts';

/** The headers that a compile could read. `listed` has the tuple's `tools`. */
export function possibleHeaders(
  snapshot: Snapshot,
  source: string,
  words: string[],
  listed: string[],
): string[] {
  const folders = [...foldersNamedBy(words, snapshot), INCLUDE_FOLDER];
  const forced = words.flatMap((word, index) =>
    /^-(?:include|imacros)$/.test(words[index - 1] ?? '') ? word : [],
  );
  const reached = new Set([source]);

  const follow = (name: string | undefined, beside: string): void => {
    const places = name?.startsWith('/')
      ? [name]
      : [beside, ...folders].map((one) => `${one}/${name}`);
    const found = [
      ...places.filter((place) => snapshot.isFile(place)),
      ...listed.filter((file) => file.endsWith(`/${name}`)),
    ];
    // Without normalising, two headers that include each other through `..` would loop for ever.
    for (const file of found) reached.add(path.normalize(file));
  };
  for (const name of forced) follow(name, '.');
  for (const file of reached) {
    if (snapshot.hashOf(file) === undefined) continue;
    for (const name of includedNames(readText(snapshot.locate(file))))
      follow(name, path.dirname(file));
  }
  return [...reached].slice(1);
}
