import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { isFolder, readBytes, readText, statOf } from '../host/files/files.ts';
import { isInside } from '../host/files/paths.ts';
import { packagePath } from '../host/package.ts';
import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';
import { canBeCase, withoutExtension } from '../model/text/language.ts';
import { compareText } from '../model/text/words.ts';
import { parseDirectives } from './directives.ts';
import { expectedFileFinder } from './expected-files.ts';
import { caseFilesUnder, requireUtf8Name } from './folders.ts';
import { passesFilters, type FoundTest, type TestRule } from './found-test.ts';
import { parseOverrides, unmatchedOverrideWarnings, withOverrides } from './overrides.ts';

const LARGEST_CASE_MB = 64;
const MOST_SHOWN = 20;

export interface Discovery {
  /** The tests, sorted by id. */
  tests: FoundTest[];
  /** How many tests there were before `--filter` and `--exclude` were applied. */
  countBeforeFilters: number;
  warnings: string[];
}

export function discoverCaseFiles(settings: Settings, vocabulary: string[]): Discovery {
  const overrides = parseOverrides(settings, vocabulary);
  const { root, cwd, excludes } = settings;
  const shown = (file: string): string => path.relative(cwd, file) || '.';
  const isExcluded = (file: string): boolean =>
    excludes.some((pattern) => pattern.test(path.relative(root, file).normalize()));
  const files = unique(settings.paths.flatMap((given) => filesAt(given, shown(given))));
  // A file without a case's extension is a dangling link, which may have led to a folder of cases.
  // `readCase` reports it as an error unless it is excluded.
  const parsed = files
    .filter((file) => canBeCase(file) || !isExcluded(file))
    .map((file) => {
      const source = readCase(file, shown(file));
      const place = { folder: path.dirname(file), root, isUtf8: () => isUtf8(readBytes(file)) };
      return { file, ...parseDirectives(source, place, vocabulary) };
    });
  const shared = [
    ...settings.sources,
    ...overrides.flatMap(({ rules }) => rules.flatMap(({ fields }) => fields.sources ?? [])),
    ...settings.knownTuples.flatMap((tuple) => tuple.own?.runtime ?? []),
  ];
  const found = withoutLinked(parsed, shared, shown)
    .map((one) => ({ ...one, ...identify(one.file, root) }))
    .toSorted((a, b) => compareText(a.id, b.id));
  const chosen = found.filter(({ id }) => passesFilters(id, settings));

  const errors = chosen.flatMap(({ id, file, errors: own }, index) => {
    const twin = chosen[index - 1];
    if (twin?.id === id)
      return `${shown(twin.file)} and ${shown(file)} have the same id. Rename one.`;
    return own.map(({ line, message }) => `${shown(file)}:${line}: ${message}`);
  });
  if (errors.length > 0) throw new UserError(firstFew(errors).join('\n'));

  const expectedFileOf = expectedFileFinder(shown);
  const tests = chosen.map(({ id, file, isBundled, directives }): FoundTest => {
    const beside = { selector: undefined, fields: { outputFile: expectedFileOf(file) } };
    return withOverrides({ id, file, isBundled, rules: [beside, ...directives] }, overrides);
  });
  const warnings = chosen.flatMap((one) =>
    one.warnings.map(({ line, message }) => `${shown(one.file)}:${line}: ${message}`),
  );
  if (!settings.hasNamedPaths)
    warnings.push(
      ...unmatchedOverrideWarnings(
        overrides,
        found.map(({ id }) => id),
      ),
    );
  return { tests, countBeforeFilters: found.length, warnings: firstFew(warnings) };
}

function firstFew(lines: string[]): string[] {
  const more = lines.length - MOST_SHOWN;
  return [...lines.slice(0, MOST_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])];
}

/**
 * Drops the files that are linked into other programs, through a `sources` directive or the
 * `shared` list, since they are not cases themselves.
 */
function withoutLinked<T extends { file: string; directives: TestRule[] }>(
  files: T[],
  shared: string[],
  shown: (file: string) => string,
): T[] {
  const peersOf = new Map(
    files.map(({ file, directives }) => [
      file,
      directives.flatMap(({ fields }) => fields.sources ?? []).filter((peer) => peer !== file),
    ]),
  );
  const linked = new Set([...shared, ...[...peersOf.values()].flat()]);
  const cases = files.filter(({ file }) => !linked.has(file));
  const used = new Set([...shared, ...cases.map(({ file }) => file)]);
  for (const file of used) for (const peer of peersOf.get(file) ?? []) used.add(peer);
  const lost = files.filter(({ file }) => !used.has(file)).map(({ file }) => shown(file));
  if (lost.length === 0) return cases;
  throw new UserError(
    `${firstFew(lost).join(', ')} name each other in "sources", so none of them is a case. Move what they share into a file of its own.`,
  );
}

function filesAt(given: string, shown: string): string[] {
  if (isFolder(given)) return caseFilesUnder(given);
  requireUtf8Name(given, shown);
  if (!statOf(given)) throw new UserError(`there is no file or folder ${shown}. Check the path.`);
  if (canBeCase(given)) return [given];
  throw new UserError(`${shown} is not a case. Give a .c or .cpp file, or a folder of them.`);
}

function readCase(file: string, shown: string): string {
  requireUtf8Name(file, shown);
  const stats = statOf(file);
  if (!stats?.isFile())
    throw new UserError(`${shown} does not lead to a file or a folder. Mend or remove it.`);
  if (stats.size > LARGEST_CASE_MB * 2 ** 20) {
    throw new UserError(
      `${shown} is over the limit of ${LARGEST_CASE_MB} MB for a case. Split it.`,
    );
  }
  // Compilers treat a lone CR as the end of a line, so it also ends a `//` comment.
  return readText(file).replace(/\r(?!\n)/g, '\n');
}

let bundledFolder: string | undefined;

/** A bundled case has the same id wherever kit-rt is installed. */
function identify(file: string, root: string): { id: string; isBundled: boolean } {
  bundledFolder ??= packagePath('cases');
  const isBundled = isInside(bundledFolder, file);
  const from = isBundled ? path.dirname(bundledFolder) : root;
  return { id: withoutExtension(path.relative(from, file)), isBundled };
}
