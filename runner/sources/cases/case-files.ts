import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { isFolder, readBytes, readText, statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { filesUnder, requireUtf8Name } from '../../host/files/walk.ts';
import { packagePath } from '../../host/package.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { canBeCase, isCompiled, withoutExtension } from '../../model/text/language.ts';
import { compareText, firstFew, joinWords } from '../../model/text/words.ts';
import type { ConfigRules, GlobRules } from '../rules/config-rules.ts';
import { passesFilters, type FoundTest, type TestRule } from '../rules/found-test.ts';
import { isAbiFinding, opensAsFinding } from './abi-findings.ts';
import type { CasePaths } from './case-paths.ts';
import { parseDirectives, type ParsedDirectives } from './directives.ts';
import { expectedFileFinder } from './expected-files.ts';
import { PeerFiles } from './peers.ts';
import {
  definesEntry,
  findPrograms,
  isProgramSelected,
  partsOf,
  type FoundProgram,
} from './programs.ts';

const LARGEST_CASE_MB = 64;

export interface Discovery {
  /** The tests, sorted by id. */
  tests: FoundTest[];
  /** The ids of all the tests that were found, before `--filter` and `--exclude` were applied. */
  ids: string[];
  warnings: string[];
}

interface ParsedFile extends ParsedDirectives {
  file: string;
}

interface Candidate extends ParsedFile {
  id: string;
  isBundled: boolean;
  program?: FoundProgram;
}

/** Finds the cases under these paths, and the config's programs. */
export function discoverCaseFiles(
  settings: Settings,
  where: CasePaths,
  config: ConfigRules,
): Discovery {
  const { root, cwd, excludes } = settings;
  const { listData, overrides, common, vocabulary } = config;
  const programs = findPrograms(settings);
  const shown = (file: string): string => path.relative(cwd, file) || '.';
  const isExcluded = (file: string): boolean =>
    excludes.some((pattern) => pattern.test(path.relative(root, file).normalize()));
  const parse = (file: string): ParsedFile => {
    const source = readCase(file, shown(file));
    const isValid = (): boolean => isUtf8(readBytes(file));
    const place = { folder: path.dirname(file), root, listData, isUtf8: isValid };
    return { file, ...parseDirectives(source, place, vocabulary, shown(file)) };
  };
  const peerFiles = new PeerFiles();
  const { out } = settings;
  // A finding of `kit-rt abi` runs only when it is asked for, and keeps the id that it had there.
  const isMeant = (file: string, given: string): boolean =>
    !isAbiFinding(file, out) || (where.hasNamedPaths && isInside(out, given));
  const idBaseOf = (file: string): string => (isAbiFinding(file, out) ? out : root);
  // A file without a case's extension is a dangling link, which may have led to a folder of cases.
  // `readCase` reports it as an error unless it is excluded.
  const parsed = unique(
    where.paths
      .flatMap((given) => filesAt(given, shown(given)).filter((file) => isMeant(file, given)))
      .flatMap((file) => peerFiles.casesFor(file)),
  )
    .filter((file) => isCompiled(file) || !isExcluded(file))
    .map(parse);
  const ofPrograms = programs
    .filter((program) => isProgramSelected(program, where))
    .map((program) => ({
      ...parse(program.mainFile),
      id: program.name,
      isBundled: false,
      program,
    }));
  const entries = parsed.map(({ file }) => ({ file, id: identify(file, idBaseOf(file)).id }));
  const shared = [
    ...settings.sources,
    ...partsOf(programs, where),
    ...overrides.flatMap((override) => partsNamedBy(override, entries)),
    ...ofPrograms.flatMap((one) => sourcesOf(one.directives)),
    ...settings.knownTuples.flatMap((tuple) => tuple.own?.runtime ?? []),
    ...settings.knownTuples.flatMap((tuple) => tuple.board?.startup ?? []),
  ];
  const found: Candidate[] = [
    ...withoutLinked(parsed, shared, shown).map((one) => ({
      ...one,
      ...identify(one.file, idBaseOf(one.file)),
    })),
    ...ofPrograms,
  ].toSorted((a, b) => compareText(a.id, b.id));
  const chosen = found.filter(({ id }) => passesFilters(id, settings));

  const nameOf = ({ file, program }: Candidate): string => program?.placeOf('name') ?? shown(file);
  const errors = chosen.flatMap((one, index) => {
    const twin = chosen[index - 1];
    if (twin?.id === one.id)
      return `${nameOf(twin)} and ${nameOf(one)} have the same id. Rename one.`;
    return one.errors.map(({ line, message }) => `${shown(one.file)}:${line}: ${message}`);
  });
  if (errors.length > 0) throw new UserError(firstFew(unique(errors)).join('\n'));

  const expectedFileOf = expectedFileFinder(shown);
  function besideRules(file: string): TestRule[] {
    const outputFile = expectedFileOf(file);
    if (outputFile === undefined) return [];
    const setting = { name: 'expected', value: shown(outputFile), origin: 'beside the case' };
    return [{ selector: undefined, fields: { outputFileFor: () => outputFile }, setting }];
  }
  function programRules({ files, mainFile, directives, placeOf }: FoundProgram): TestRule[] {
    const value = joinWords(files.map(shown));
    return [
      {
        selector: undefined,
        fields: { sources: files.filter((file) => file !== mainFile) },
        setting: { name: 'sources', value, origin: placeOf('sources') },
      },
      ...config.parse(directives),
    ];
  }
  const tests = chosen.map(({ id, file, isBundled, directives, program }): FoundTest => {
    const rules = [
      ...(isBundled ? [] : common),
      ...besideRules(file),
      ...directives,
      ...(program ? programRules(program) : []),
    ];
    // A case's folder counts as one of its tags.
    const defaults = { tags: id.split('/').slice(-2, -1) };
    const test = config.withOverrides({ id, file, isBundled, rules, defaults });
    const peerFile = program ? undefined : peerFiles.peerOf(file);
    const named = [...settings.sources, ...sourcesOf(test.rules)];
    return peerFile === undefined || named.includes(peerFile)
      ? test
      : { ...test, peerFile, isGenerated: opensAsFinding(file) };
  });
  const warnings = chosen.flatMap((one) =>
    one.warnings.map(({ line, message }) => `${shown(one.file)}:${line}: ${message}`),
  );
  return { tests, ids: found.map(({ id }) => id), warnings: unique(warnings) };
}

const sourcesOf = (rules: TestRule[]): string[] =>
  rules.flatMap(({ fields }) => fields.sources ?? []);

/**
 * The sources of an override that are not cases. One with an entry point stays a case, unless the
 * override gives it to a case that has none.
 */
function partsNamedBy(
  { rules, matches }: GlobRules,
  cases: { file: string; id: string }[],
): string[] {
  const sources = sourcesOf(rules);
  const isEntryNeeded = (): boolean =>
    cases.some(({ file, id }) => matches(id) && !sources.includes(file) && !definesEntry(file));
  return sources.filter((file) => !canBeCase(file) || !definesEntry(file) || isEntryNeeded());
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
      sourcesOf(directives).filter((peer) => peer !== file),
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
  if (isFolder(given)) return filesUnder(given, canBeCase);
  requireUtf8Name(given, shown);
  if (!statOf(given)) throw new UserError(`there is no file or folder ${shown}. Check the path.`);
  if (isCompiled(given)) return [given];
  throw new UserError(`${shown} is not a case. Give a .c, .cpp or .S file, or a folder of cases.`);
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
export function identify(file: string, root: string): { id: string; isBundled: boolean } {
  bundledFolder ??= packagePath('cases');
  const isBundled = isInside(bundledFolder, file);
  const from = isBundled ? path.dirname(bundledFolder) : root;
  return { id: withoutExtension(path.relative(from, file)), isBundled };
}
