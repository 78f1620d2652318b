// A linker's `-e` overrides the ENTRY of a script. Leaving it out for every script would not do,
// since GNU ld then starts a script with no ENTRY at its first instruction, without a word.
import type { Snapshot } from '../host/cache/snapshot.ts';
import { readText } from '../host/files/files.ts';
import { foldersNamedBy } from './inputs/named.ts';

const SCRIPT_OPTION = /^(?:--?script=?|-T(?!(?:text|data|bss|\w+-segment)(?:=|$)))/;

/** Lists the scripts that `-T` names in any of its spellings, and those given as plain inputs. */
function scriptsIn(words: string[]): string[] {
  return words.flatMap((word, at) => {
    if (SCRIPT_OPTION.test(word)) return word.replace(SCRIPT_OPTION, '') || (words[at + 1] ?? []);
    return /^[^-].*\.lds?$/.test(word) ? word : [];
  });
}

const linkerWordsOf = (flags: string[]): string[] =>
  flags
    .flatMap((flag) => (flag.startsWith('-Wl,') ? flag.split(',').slice(1) : flag))
    .filter((word) => word !== '-Xlinker');

/** Whether the flags give the linker a script in place of its usual one. */
export const replacesScript = (flags: string[]): boolean =>
  linkerWordsOf(flags).some((word) => SCRIPT_OPTION.test(word));

/** Whether a linker script among the flags, or one that it includes, names the entry point. */
export function scriptSetsEntry(flags: string[], snapshot: Snapshot): boolean {
  const words = linkerWordsOf(flags);
  // A set's loop also visits what is added during it.
  const names = new Set(scriptsIn(words));
  for (const name of names) {
    const places = [name, ...foldersNamedBy(words, snapshot).map((folder) => `${folder}/${name}`)];
    const file = places.find((place) => snapshot.isFile(place));
    if (file === undefined) continue;
    const script = readText(snapshot.locate(file)).replace(/\/\*[^]*?\*\//g, ' ');
    if (/\bENTRY\s*\(/.test(script)) return true;
    for (const [, quoted, bare = ''] of script.matchAll(/\bINCLUDE\s+(?:"([^"]*)"|([^\s;]+))/g))
      names.add(quoted ?? bare);
  }
  return false;
}
