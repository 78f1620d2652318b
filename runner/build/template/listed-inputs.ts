// A tuple's own command without `{depfile}` does not report what it reads. Its build is cached only
// if the tuple's `tools` lists every file that a scan of the sources and the command finds.
import path from 'node:path';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { readText } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { INCLUDE_FOLDER } from '../compiler-flags.ts';
import type { TrackedInputs } from '../inputs/inputs.ts';
import type { LinkInputs } from '../inputs/libraries.ts';
import { filesNamedBy, foldersNamedBy } from '../inputs/named.ts';
import { includedNames } from '../inputs/source-text.ts';

/** The headers that a compile could read, and whether `listed` holds every one of them. */
export function possibleHeaders(
  snapshot: Snapshot,
  source: string,
  words: string[],
  listed: string[],
): { headers: string[]; areListed: boolean } {
  const folders = [...foldersNamedBy(words, snapshot), INCLUDE_FOLDER];
  const forced = words.flatMap((word, index) =>
    /^-(?:include|imacros)$/.test(words[index - 1] ?? '') ? word : [],
  );
  const isListed = (file: string): boolean =>
    isInside(INCLUDE_FOLDER, file) || listed.includes(path.resolve(snapshot.locate(file)));
  const reached = new Set([source]);
  let areListed = !words.some((word) => word.startsWith('@'));

  const follow = (name: string | undefined, beside: string): void => {
    const places = name?.startsWith('/')
      ? [name]
      : [beside, ...folders].map((one) => `${one}/${name}`);
    const found = [
      ...places.filter((place) => snapshot.isFile(place)),
      ...listed.filter((file) => file.endsWith(`/${name}`)),
    ];
    areListed &&= name !== undefined && found.length > 0 && found.every(isListed);
    // Without normalising, two headers that include each other through `..` would loop for ever.
    for (const file of found) reached.add(path.normalize(file));
  };
  for (const name of forced) follow(name, '.');
  for (const file of reached) {
    if (snapshot.hashOf(file) === undefined) areListed = false;
    else
      for (const name of includedNames(readText(snapshot.locate(file))))
        follow(name, path.dirname(file));
  }
  return { headers: [...reached].slice(1), areListed };
}

/** The inputs of a link. They are certain only if `listed` has each of its `-l` libraries. */
export function listedLibraries(
  snapshot: Snapshot,
  libraries: LinkInputs,
  words: string[],
  listed: string[],
): TrackedInputs {
  const parts = words.flatMap((word) => word.split(','));
  const wanted = parts.flatMap((word, index) => {
    const [option, joined] = /^(?:-l(?!ibrary)|--?library(?:=|$))(.*)/.exec(word) ?? [];
    const name = option && (joined || parts[index + 1]);
    return name ? (name.startsWith(':') ? name.slice(1) : `lib${name}.a`) : [];
  });
  const found = wanted.map((name) => listed.filter((file) => file.endsWith(`/${name}`)));
  const files = [...found.flat(), ...filesNamedBy(words.slice(1), snapshot)];
  const { inputs, isCertain } = libraries.describe(words, files);
  const namesMore = (file: string): boolean =>
    libraries.kindOf(file) === 'text' &&
    /\b(?:INPUT|GROUP|STARTUP)\s*\(|\bINCLUDE\b/.test(readText(snapshot.locate(file)));
  const hidesInputs = parts.some((word) => word.startsWith('@')) || files.some(namesMore);
  return { inputs, isCertain: isCertain && !hidesInputs && found.every((one) => one.length > 0) };
}
