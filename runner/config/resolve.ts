import path from 'node:path';
import { chooseCacheDir } from '../host/cache/cache-folder.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import { openConfig, OPTIONS_NAME, type OpenConfig } from './open-config.ts';
import type { OptionPlace, OptionSpec, OptionType } from './option-spec.ts';
import { withPackages } from './packages.ts';
import {
  flagOf,
  OPTION_KEYS,
  PACKAGE_KEYS,
  specOf,
  type OptionKey,
  type Options,
} from './options.ts';
import { moveOptions, repeatedFlagsOf } from './repeated.ts';
import { fieldOf, type OptionValues, type Settings, type Writing } from './settings.ts';
import { listOf, pairsOf, wordsOf } from './values.ts';

/** Merges the options over `kit-rt.json` and the defaults. */
export function resolveSettings(options: Options): Settings {
  const opened = openConfig(options);
  const { cwd, root, configFile } = opened;
  // Reading the option `tuples` picks from the known ones, which must have their packages by then.
  const { packages, packagesRelease } = readOptions(
    PACKAGE_KEYS,
    writingsIn(options, opened),
    opened,
  );
  const knownTuples = opened.tuples.map((one) => withPackages(one, packages, packagesRelease));
  const writings = writingsIn(options, { ...opened, tuples: knownTuples });
  const read = (keys: OptionKey[], isCounted: (writing: Writing) => boolean): OptionValues =>
    readOptions(keys, (key) => writings(key).filter(isCounted), { root, tuples: knownTuples });
  const values = read(OPTION_KEYS, () => true);
  const { includeFlags, cflags, peerCflags, cache, plain } = values;
  const settings = {
    ...values,
    root,
    cwd,
    configFile,
    knownTuples,
    writings,
    configured: read(['tuples', 'opt', 'cc', 'cpu', 'sanitize'], ({ isInConfig }) => isInConfig),
    coverage: options.coverage ?? (values.coverage || values.coverageMin !== undefined),
    cflags: [...includeFlags, ...cflags],
    peerCflags: writings('peerCflags').length > 0 ? [...includeFlags, ...peerCflags] : undefined,
    cacheDir: cache && !plain ? cacheDirOf(options, opened) : undefined,
    mayWriteOut: true,
    rerun: { command: ownCommand(), flags: repeatedFlagsOf(options) },
    flagsFromRoot: repeatedFlagsOf(moveOptions(options, cwd, root)),
  };
  if (options.coverage === false && options.coverageMin !== undefined)
    throw new UserError('--coverage-min cannot go with --no-coverage. Drop one of them.');
  refuseConflicts(settings);
  return settings;
}

function readOptions(
  keys: OptionKey[],
  writings: (key: OptionKey) => Writing[],
  { root, tuples: knownTuples }: Pick<OpenConfig, 'root' | 'tuples'>,
): OptionValues {
  const usual = { base: root, root, origin: 'the default', knownTuples };
  const fields = keys.map((key) => [fieldOf(key), readOption(specOf(key), writings(key), usual)]);
  return Object.fromEntries(fields) as OptionValues;
}

function writingsIn(options: Options, opened: OpenConfig): Settings['writings'] {
  const { cwd, root, shownName, tuples: knownTuples } = opened;
  const config: Options = opened.config;
  return (key) =>
    [
      { value: options[key], base: cwd, origin: flagOf(key) ?? `${OPTIONS_NAME}: "${key}"` },
      { value: config[key], base: root, origin: `${shownName}: "${key}"`, isInConfig: true },
    ].flatMap(({ value, isInConfig = false, ...place }) =>
      value === undefined ? [] : { ...place, value, root, knownTuples, isInConfig },
    );
}

/** A value that a flag replaces is read all the same, so that a fault in the config always shows. */
function readOption(spec: OptionSpec, writings: Writing[], usual: OptionPlace): unknown {
  const { type, adds } = spec;
  const { plain, absent } = FORMS[type];
  const readOne = (value: unknown, place: OptionPlace): unknown => {
    const plainValue: unknown = plain(value as never);
    return spec.read ? spec.read(plainValue as never, place) : plainValue;
  };
  // The reader of a list of entries names the entry and its key in an error.
  const namesPlace = type === 'programs' || type === 'overrides';
  const values = writings.map((one) =>
    namesPlace
      ? readOne(one.value, one)
      : withErrorPrefix(one.origin, () => readOne(one.value, one)),
  );
  if (values.length === 0)
    return spec.default === undefined ? absent : readOne(spec.default, usual);
  return adds ? (adds === 'after' ? values.toReversed() : values).flat() : values[0];
}

/** How a written value of each type becomes its plain form, and what stands for none. */
const FORMS: Record<OptionType, { plain: (value: never) => unknown; absent?: unknown }> = {
  switch: { plain: Boolean, absent: false },
  text: { plain: String },
  count: { plain: String },
  amount: { plain: String },
  list: { plain: listOf, absent: [] },
  levels: { plain: listOf, absent: [] },
  words: { plain: wordsOf, absent: [] },
  pairs: { plain: pairsOf, absent: [] },
  programs: { plain: (entries) => entries, absent: [] },
  overrides: { plain: (entries) => entries, absent: [] },
};

function refuseConflicts({ changed, cacheDir, updateKnown, known, agree, shard }: Settings): void {
  if (changed && cacheDir === undefined)
    throw new UserError(
      '--changed needs the cache to know what passed. Drop --no-cache and --plain, and their keys in the config.',
    );
  if (updateKnown && known === undefined)
    throw new UserError('--update-known needs a file to write. Add --known FILE.');
  if (agree && updateKnown && shard)
    throw new UserError(
      '--update-known cannot go with --agree in a shard, which does not know the majority. Drop --shard.',
    );
}

export function cacheDirOf(options: Options, { cwd, root, config }: OpenConfig): string {
  const configured =
    config.cacheDir === undefined ? undefined : path.resolve(root, config.cacheDir);
  return chooseCacheDir(cwd, options.cacheDir, configured);
}

/** If npm or npx started kit-rt, it is probably not on the user's `PATH`. */
const ownCommand = (): string[] =>
  /^"?kit-rt\b|scripts\/start\.js/.test(process.env['npm_lifecycle_script'] ?? '')
    ? ['npx', 'kit-rt']
    : ['kit-rt'];
