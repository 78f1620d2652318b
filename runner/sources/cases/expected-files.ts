import { realpathSync } from 'node:fs';
import path from 'node:path';
import { statOf } from '../../host/files/files.ts';
import { listFolder } from '../../host/files/walk.ts';
import { memo } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { withoutExtension } from '../../model/text/language.ts';

/**
 * Returns a function that finds the `NAME.c.expected` or `NAME.expected` beside a case. It lists
 * each folder only once.
 */
export function expectedFileFinder(
  shown: (file: string) => string,
): (file: string) => string | undefined {
  const listings = new Map<string, Map<string, string[]>>();
  return (file) => {
    const folder = path.dirname(file);
    const listing = memo(listings, folder, () => expectedFilesIn(folder));
    const names = [path.basename(file), withoutExtension(path.basename(file))];
    const candidates = names.flatMap((name) => listing.get(fold(`${name}.expected`)) ?? []);
    const isExact = (one: string): boolean => names.some((name) => one === `${name}.expected`);
    // A name in different letter case also matches, unless another case has exactly that name.
    const isUnclaimed = (one: string): boolean =>
      ['', path.extname(file)].every((extension) => {
        const owner = path.join(folder, withoutExtension(one) + extension);
        return !statOf(owner) || realpathSync(owner) === realpathSync(file);
      });
    const found = candidates
      .filter((one) => isExact(one) || isUnclaimed(one))
      .map((name) => path.join(folder, name));
    const [first] = found;
    if (first !== undefined && !statOf(first))
      throw new UserError(`${shown(first)} does not lead to a file. Mend or remove it.`);
    if (found.length <= 1) return first;
    throw new UserError(
      `${shown(file)} has more than one file of expected output: ${found.map(shown).join(' and ')}. Keep one.`,
    );
  };
}

const fold = (name: string): string => name.normalize().toLowerCase();

function expectedFilesIn(folder: string): Map<string, string[]> {
  const byFoldedName = new Map<string, string[]>();
  for (const { name } of listFolder(folder)) {
    if (/\.expected$/i.test(name)) memo(byFoldedName, fold(name), () => []).push(name);
  }
  return byFoldedName;
}
