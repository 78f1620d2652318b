// Tools report most of what they read, but not every file that an option names. These functions
// find such paths in a command. They may find too many, since an extra path costs only one lookup.
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { unique } from '../../model/collections.ts';

const FOLDER_OPTION = /^(?:-[ILB]|-isystem|-iquote|-idirafter|--?library-path=?)(?:=|\$SYSROOT)?/;

/** The parts of a command that could be paths, such as the `x.map` of `--script=x.map`. */
const possiblePaths = (words: string[]): string[] =>
  unique(words.flatMap((word) => [word, ...word.replace(/^(?:-[TR]|@)/, '').split(/[=,]/)])).filter(
    (part) => part !== '' && !part.startsWith('-'),
  );

export const filesNamedBy = (words: string[], snapshot: Snapshot): string[] =>
  possiblePaths(words).filter((file) => snapshot.isFile(file));

/**
 * The folders that a command names. A folder given to a search option such as `-I` is included even
 * if it does not exist, since it may be created later.
 */
export function foldersNamedBy(words: string[], snapshot: Snapshot): string[] {
  const parts = words.flatMap((word) => (/^-W[lp],/.test(word) ? word.split(',') : word));
  const searched = parts.flatMap((word, index) =>
    FOLDER_OPTION.test(word) ? word.replace(FOLDER_OPTION, '') || (parts[index + 1] ?? []) : [],
  );
  const existing = possiblePaths(words).filter((one) => snapshot.statOf(one)?.isDirectory());
  return unique([...searched, ...existing]);
}
