import { availableParallelism } from 'node:os';
import path from 'node:path';
import { chooseCacheDir } from '../host/cache/cache-folder.ts';
import { existingFolder, existingSources } from '../host/files/existing.ts';
import { foldersSearchedBy } from '../host/files/globs.ts';
import { argumentFor, rebaseFlags } from '../host/files/paths.ts';
import { unique } from '../model/collections.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import { parseSanitizers } from '../model/sanitizer.ts';
import { asksForDynamic } from '../model/text/linking.ts';
import { parseProtocol } from '../model/text/protocol-name.ts';
import { parseCount, parseDuration, parseFactor, parseSize } from '../model/text/units.ts';
import { hyphenate, joinWords, parsePattern } from '../model/text/words.ts';
import { casePathsOf } from '../sources/cases/case-paths.ts';
import { commonDirectivesOf, overridesOf, programsOf } from './test-entries.ts';
import { projectSettingsOf } from '../sources/tree/project.ts';
import { openProject, type Project } from './open-config.ts';
import type { Options } from './options.ts';
import { flagsFromRootOf, rerunPartsOf } from './repeated.ts';
import type { Config } from './schema.ts';
import type { Settings, WrittenSetting } from './settings.ts';
import { chooseTuples, DEFAULT_TUPLES } from './tuples.ts';
import { absoluteCommandOf, commaListOf, listOf, parseOpt, parseShard, wordsOf } from './values.ts';

type OptionKey = keyof Options & keyof Config;
type NumericKey = 'jobs' | 'retries' | 'repeat' | 'maxFrames' | 'timeout' | 'buildTimeout';
type Parse<K extends OptionKey, T> = (value: NonNullable<Options[K]>, base: string) => T;

const FLAG_NAMES: Partial<Record<OptionKey, string>> = {
  tuples: '--tuple',
  tags: '--tag',
  include: '-I',
};

const flagOf = (key: OptionKey): string => FLAG_NAMES[key] ?? `--${hyphenate(key)}`;

/** Merges the options over `kit-rt.json` and the defaults. */
export async function resolveSettings(options: Options): Promise<Settings> {
  const project = await openProject(options);
  const { cwd, root } = project;
  const config: Options = project.config;

  /**
   * Parses an option's values from the flag and the config, in that order, omitting absent ones.
   */
  const both = <K extends OptionKey, T>(key: K, parse: Parse<K, T>): T[] =>
    [
      { value: options[key], base: cwd, place: flagOf(key) },
      { value: config[key], base: root, place: `${project.shownName}: "${key}"` },
    ].flatMap(({ value, base, place }) =>
      value === undefined ? [] : [withErrorPrefix(place, () => parse(value, base))],
    );
  const first = <K extends OptionKey, T>(key: K, parse: Parse<K, T>): T | undefined =>
    both(key, parse)[0];
  const count = (key: NumericKey, least: number, most: number): number | undefined =>
    first(key, (value) => parseCount(String(value), least, most));
  const duration = (key: NumericKey): number | undefined =>
    first(key, (time) => parseDuration(String(time)));
  const patterns = (key: 'filter' | 'exclude'): RegExp[] =>
    first(key, (value) => listOf(value).map((text) => parsePattern(text))) ?? [];
  // The config's flags come first, since a compiler lets the later of two flags win.
  const flags = (key: 'cflags' | 'ldflags'): string[] =>
    both(key, (value, base) => rebaseFlags(wordsOf(value), base, root))
      .toReversed()
      .flat();
  const location = (name: string, base: string): string => path.resolve(base, name);

  const includes = both('include', (folders, base) =>
    rebaseFlags(
      listOf(folders).map((folder) => {
        const found = existingFolder(base, folder);
        // A relative path stays relative, so that the flags are the same in any checkout.
        return `-I${path.isAbsolute(folder) ? found : argumentFor(base, found)}`;
      }),
      base,
      root,
    ),
  );
  const plain = options.plain ?? config.plain ?? false;
  const isCached = !plain && (options.cache ?? config.cache ?? true);
  if (options.changed && !isCached) {
    throw new UserError(
      '--changed needs the cache to know what passed. Drop --no-cache and --plain, and their keys in the config.',
    );
  }
  const { shard } = options;
  const given = {
    jobs: count('jobs', 1, 1024),
    timeoutMs: duration('timeout'),
    buildTimeoutMs: duration('buildTimeout'),
  };
  const jobs = given.jobs ?? availableParallelism();
  const projectSettings = projectSettingsOf(options, project, given, jobs);
  const known = first('known', location);
  const updateKnown = options.updateKnown ?? config.updateKnown ?? false;
  if (updateKnown && known === undefined)
    throw new UserError('--update-known needs a file to write. Add --known FILE.');
  const agree = options.agree ?? config.agree ?? false;
  if (agree && updateKnown && shard !== undefined)
    throw new UserError(
      '--update-known cannot go with --agree in a shard, which does not know the majority. Drop --shard.',
    );
  /** Reads the lists that make up the variants, with `pick` choosing where each comes from. */
  const variantLists = (pick: typeof first): Settings['configured'] => ({
    tuples: orElse(
      pick('tuples', (names) => chooseTuples(commaListOf(names), project.tuples)),
      chooseTuples(DEFAULT_TUPLES, project.tuples),
    ),
    opts: orElse(
      pick('opt', (levels) => unique(commaListOf(levels).map(parseOpt))),
      ['0'],
    ),
    ccs:
      pick('cc', (ccs, base) => unique(listOf(ccs).map((cc) => absoluteCommandOf(base, cc)))) ?? [],
    cpus: pick('cpu', (cpus) => unique(listOf(cpus))) ?? [],
    sanitizers: pick('sanitize', (names) => parseSanitizers(commaListOf(names))) ?? [],
  });
  const chosen = variantLists(first);

  return {
    root,
    cwd,
    configFile: project.configFile,
    ...casePathsOf(options, project, projectSettings !== undefined),
    searchedFolders: searchedFoldersOf(options, project),
    project: projectSettings,
    programs: programsOf(project),
    overrides: overridesOf(project),
    commonDirectives: commonDirectivesOf(project),
    givenDefaults: givenDefaultsOf(options, project),
    known,
    updateKnown,
    protocol: first('protocol', parseProtocol),
    ...chosen,
    configured: variantLists((key, parse) =>
      config[key] === undefined ? undefined : both(key, parse).at(-1),
    ),
    knownTuples: project.tuples,
    hosted: options.hosted ?? config.hosted ?? false,
    filters: patterns('filter'),
    excludes: patterns('exclude'),
    tags: first('tags', (tags) => (listOf(tags).length > 0 ? commaListOf(tags) : [])) ?? [],
    cflags: [...includes.flat(), ...flags('cflags')],
    ldflags: flags('ldflags'),
    peerCc: first('peerCc', (cc, base) => absoluteCommandOf(base, cc)),
    peerCflags: first('peerCflags', (value, base) => [
      ...includes.flat(),
      ...rebaseFlags(wordsOf(value), base, root),
    ]),
    sources: first('sources', (files, base) => existingSources(base, listOf(files))) ?? [],
    args: both('args', wordsOf).toReversed().flat(),
    isDynamic: first('link', asksForDynamic) ?? false,
    jobs,
    timeoutMs: given.timeoutMs ?? 10_000,
    timeoutFactor: first('timeoutFactor', (factor) => parseFactor(String(factor))) ?? 1,
    buildTimeoutMs: given.buildTimeoutMs ?? 60_000,
    mayWriteOut: true,
    out: first('out', location) ?? path.join(root, 'results'),
    junitLocations: options.junitLocations ?? config.junitLocations ?? false,
    cacheDir: isCached ? cacheDirOf(options, project) : undefined,
    cacheBytes: first('cacheSize', parseSize) ?? 2 ** 30,
    plain,
    changed: options.changed ?? false,
    retries: count('retries', 0, 1000) ?? 0,
    repeat: count('repeat', 1, 1_000_000) ?? 1,
    failFast: options.failFast ?? config.failFast ?? false,
    update: options.update ?? false,
    agree,
    strace: options.strace ?? false,
    rerunForStacks: options.rerunForStacks ?? config.rerunForStacks ?? false,
    maxFrames: count('maxFrames', 0, 100_000) ?? 64,
    shard: shard === undefined ? undefined : withErrorPrefix('--shard', () => parseShard(shard)),
    rerun: rerunPartsOf(options),
    flagsFromRoot: flagsFromRootOf(options, cwd, root),
  };
}

function searchedFoldersOf(options: Options, { cwd, root, config }: Project): string[] {
  const entries = [config, ...(config.programs ?? []), ...(config.overrides ?? [])];
  return unique([
    ...foldersSearchedBy(cwd, [...listOf(options.cases), ...listOf(options.sources)]),
    ...foldersSearchedBy(root, [
      ...listOf(config.cases),
      ...entries.flatMap(({ sources }) => listOf(sources)),
    ]),
  ]);
}

/** For these options, a flag adds to the config's value. For the others, it replaces it. */
const ADDED_UP = ['include', 'cflags', 'ldflags', 'args'] as const;
const REPLACED = [
  'hosted',
  'sources',
  'link',
  'sanitize',
  'peerCc',
  'peerCflags',
  'timeout',
  'timeoutFactor',
  'protocol',
] as const;

function givenDefaultsOf(options: Options, { config, shownName }: Project): WrittenSetting[] {
  const given = (key: (typeof ADDED_UP | typeof REPLACED)[number]): WrittenSetting[] =>
    [
      { value: config[key], origin: `${shownName}: "${key}"` },
      { value: options[key], origin: flagOf(key) },
    ].flatMap(({ value, origin }) => {
      if (value === undefined) return [];
      const text = Array.isArray(value) ? joinWords(value) : String(value);
      return { name: hyphenate(key), value: text, origin };
    });
  return [...ADDED_UP.flatMap(given), ...REPLACED.flatMap((key) => given(key).slice(-1))];
}

export function cacheDirOf(options: Options, { cwd, root, config }: Project): string {
  const configured =
    config.cacheDir === undefined ? undefined : path.resolve(root, config.cacheDir);
  return chooseCacheDir(cwd, options.cacheDir, configured);
}

const orElse = <T>(list: T[] | undefined, usual: T[]): T[] => (list?.length ? list : usual);
