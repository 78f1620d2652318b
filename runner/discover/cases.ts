import path from 'node:path';
import { isFolder, readText, statOf } from '../host/files.ts';
import { packagePath } from '../host/package.ts';
import { isInside } from '../host/paths.ts';
import type { Case } from '../model/case.ts';
import { UserError } from '../model/errors.ts';
import { canBeCase, withoutExtension } from '../model/language.ts';
import type { Settings } from '../model/settings.ts';
import { compareText, unique } from '../model/words.ts';
import { parseDirectives } from './directives.ts';
import { expectedFileFinder } from './expected-files.ts';
import { walk } from './walk.ts';

const LARGEST_CASE_MB = 64;
const MOST_ERRORS_SHOWN = 20;

export interface Discovery {
  /** In order of id. */
  cases: Case[];
  /** How many there were before `--filter` and `--exclude`. */
  found: number;
}

export function discoverCases(settings: Settings, vocabulary: string[]): Discovery {
  const { root, cwd, filters, excludes } = settings;
  const shown = (file: string): string => path.relative(cwd, file) || '.';
  const files = unique(settings.paths.flatMap((given) => filesAt(given, shown(given))));
  const parsed = files.map((file) => {
    const source = readCase(file, shown(file));
    return { file, ...parseDirectives(source, { folder: path.dirname(file), root }, vocabulary) };
  });
  const linked = new Set([
    ...settings.sources,
    ...settings.knownTuples.flatMap((tuple) => tuple.own?.runtime ?? []),
    ...parsed.flatMap(({ file, directives }) =>
      directives.flatMap(({ options }) => options.sources ?? []).filter((peer) => peer !== file),
    ),
  ]);
  const found = parsed
    .filter(({ file }) => !linked.has(file))
    .map((one) => ({ ...one, ...identify(one.file, root) }))
    .toSorted((a, b) => compareText(a.id, b.id));
  const chosen = found.filter(({ id }) => {
    const matches = (pattern: RegExp): boolean => pattern.test(id.normalize());
    return (filters.length === 0 || filters.some(matches)) && !excludes.some(matches);
  });

  const errors = chosen.flatMap(({ id, file, errors: own }, index) => {
    const twin = chosen[index - 1];
    if (twin?.id === id)
      return `${shown(twin.file)} and ${shown(file)} have the same id. Rename one.`;
    return own.map(({ line, message }) => `${shown(file)}:${line}: ${message}`);
  });
  if (errors.length > 0) {
    const more = errors.length - MOST_ERRORS_SHOWN;
    const lines = [
      ...errors.slice(0, MOST_ERRORS_SHOWN),
      ...(more > 0 ? [`and ${more} more`] : []),
    ];
    throw new UserError(lines.join('\n'));
  }

  const expectedFileOf = expectedFileFinder();
  const cases = chosen.map(({ id, file, isBundled, directives }) => {
    return { id, file, isBundled, directives, expectedFile: expectedFileOf(file) };
  });
  return { cases, found: found.length };
}

function filesAt(given: string, shown: string): string[] {
  if (isFolder(given)) return walk(given);
  if (!statOf(given)) throw new UserError(`there is no file or folder ${shown}. Check the path.`);
  if (canBeCase(given)) return [given];
  throw new UserError(`${shown} is not a case. Give a .c or .cpp file, or a folder of them.`);
}

function readCase(file: string, shown: string): string {
  const stats = statOf(file);
  if (!stats?.isFile()) throw new UserError(`${shown} does not lead to a file. Mend or remove it.`);
  if (stats.size > LARGEST_CASE_MB * 2 ** 20) {
    throw new UserError(
      `${shown} is over the limit of ${LARGEST_CASE_MB} MB for a case. Split it.`,
    );
  }
  return readText(file);
}

let bundledFolder: string | undefined;

/** A bundled case has the same id wherever kit-rt is installed. */
function identify(file: string, root: string): { id: string; isBundled: boolean } {
  bundledFolder ??= packagePath('cases');
  const isBundled = isInside(bundledFolder, file);
  const from = isBundled ? path.dirname(bundledFolder) : root;
  return { id: withoutExtension(path.relative(from, file)), isBundled };
}
