import path from 'node:path';
import type { Settings } from '../config/settings.ts';
import { isFolder } from '../host/files/files.ts';
import { unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { keyOf, type ResultKey } from '../model/result.ts';
import type { Test } from '../model/test.ts';
import { compareText } from '../model/text/words.ts';
import type { Tuple } from '../model/tuple.ts';
import type { Variant } from '../model/variant.ts';
import { discoverCaseFiles, firstFew } from '../sources/cases/case-files.ts';
import { unmatchedAmongCases } from '../sources/cases/unmatched.ts';
import { untriedBug } from '../sources/rules/untried-tools.ts';
import type { PlanContext } from '../sources/context.ts';
import { describeTest, type FoundTest } from '../sources/rules/found-test.ts';
import { KnownFailures } from '../sources/rules/known-failures.ts';
import {
  cpuWarnings,
  levelWarnings,
  selectorWordsOf,
  variantsOf,
  vocabularyOf,
} from '../sources/rules/variants.ts';

/** One test on one variant, which gives one result. */
export interface Selected {
  key: ResultKey;
  found: FoundTest;
  variant: Variant;
  /** The selector words that the variant matches. */
  selectorWords: ReadonlySet<string>;
  test: Test;
  /** Why the tuple cannot run the test. It is not set for a test that asks to be skipped anyway. */
  tupleLimit?: string;
}

export interface Selection {
  variants: Variant[];
  /** The ids of all the tests that were found, selected or not. */
  ids: string[];
  /** The tests to run, sorted by case and then by variant. */
  selected: Selected[];
  /** The tests that would have been selected but for `--failed` or `--shard`. */
  leftOut: Selected[];
  /** Finds the project's tests that paths, filters and tags have left out. */
  outsiders: () => Selected[];
  /** With `--shard`, this holds the tests of all the shards, in the order of `inShardOrder`. */
  allShards: Selected[] | undefined;
}

function limitOf({ mode, sources }: Test, tuple: Tuple): string | undefined {
  if (mode === 'hosted' && !tuple.traits.includes('libc'))
    return `${tuple.name} runs no hosted cases: ${tuple.lacks['libc'] ?? 'it has no C library'}`;
  if (mode === 'freestanding' && sources.sanitizers?.includes('address'))
    return 'AddressSanitizer needs a C library, so it checks only hosted cases';
  return undefined;
}

export function selectOn(
  found: FoundTest,
  variant: Variant,
  selectorWords: Set<string>,
  settings: Settings,
): Selected {
  const test = describeTest(found, variant, selectorWords, settings);
  const xfail = found.isBundled ? untriedBug(found, selectorWords) : undefined;
  if (xfail) test.expectation = { ...test.expectation, xfail, knownWays: undefined, mayPass: true };
  const { tuple } = variant;
  const tupleLimit = test.skip === undefined ? limitOf(test, tuple) : undefined;
  const key = { case: test.id, tuple: tuple.name, variant: variant.name };
  return { key, found, variant, selectorWords, test, tupleLimit };
}

/** Picks the tests and variants that the settings ask for. No tool is probed yet. */
export async function selectTests({ settings, toolchains, warn }: PlanContext): Promise<Selection> {
  const variants = variantsOf(settings);
  const vocabulary = vocabularyOf(settings);
  const { ids, overrides, warnings, ...discovered } = discoverCaseFiles(settings, vocabulary);
  const known = new KnownFailures(settings, vocabulary);
  const tests = discovered.tests.map((found) => known.applyTo(found));
  const unmatched = unmatchedAmongCases([...overrides, ...known.lines], ids, settings);
  const ofVariants = [...levelWarnings(settings), ...cpuWarnings(settings)];
  for (const warning of [...firstFew(warnings), ...firstFew(unmatched), ...ofVariants])
    warn(warning);
  const where = settings.paths.map((given) => path.relative(settings.cwd, given) || '.').join(', ');
  if (ids.length === 0)
    throw new UserError(
      `no cases in ${where || 'the config'}. Name .c or .cpp files, or use --bundled.`,
    );
  if (tests.length === 0) throw noneLeftByFilters(ids.length);

  // A selector such as `[clang-14]` or `[qemu<10]` needs to know the tools.
  const words = await Promise.all(
    variants.map(async (variant) => {
      const [compiler, qemu] = await Promise.all([
        toolchains.likelyCompiler(variant.tuple, variant.cc),
        toolchains.qemuVersion(variant.tuple),
      ]);
      return selectorWordsOf(variant, compiler, settings, qemu);
    }),
  );
  const onEachVariant = (test: FoundTest): Selected[] =>
    variants.map((variant, index) => selectOn(test, variant, words[index] ?? new Set(), settings));
  const all = tests.flatMap(onEachVariant);
  const tagged = withTags(all, settings.tags);
  const wanted = tagged.filter(({ key }) => settings.only?.has(keyOf(key)) ?? true);
  if (wanted.length === 0) throw nothingFailedThere();
  const { shard } = settings;
  const allShards = shard && inShardOrder(wanted);
  const mine = new Set(
    shard && allShards ? allShards.filter((_, at) => at % shard.count === shard.index - 1) : wanted,
  );
  return {
    variants,
    ids,
    selected: tagged.filter((one) => mine.has(one)),
    leftOut: tagged.filter((one) => !mine.has(one)),
    outsiders: () => {
      const inside = new Set(tagged.map(({ key }) => keyOf(key)));
      return discoverCaseFiles(withoutNarrowing(settings), vocabulary)
        .tests.flatMap((found) => onEachVariant(known.applyTo(found)))
        .filter(({ key }) => !inside.has(keyOf(key)));
    },
    allShards,
  };
}

/** The settings with which discovery finds the project's usual cases, and all that were named. */
function withoutNarrowing(settings: Settings): Settings {
  const usual =
    settings.usualPaths() ?? settings.paths.map((one) => (isFolder(one) ? one : path.dirname(one)));
  const paths = unique([...settings.paths, ...usual]);
  return { ...settings, paths, hasNamedPaths: false, filters: [], excludes: [] };
}

export const noneLeftByFilters = (count: number): UserError =>
  new UserError(
    `no case selected: --filter and --exclude leave none of ${count}. "kit-rt list" shows the ids.`,
  );

export const nothingFailedThere = (): UserError =>
  new UserError(
    'no case selected: the last run did not fail on any of these cases, tuples and variants. Give the options that it had, or drop --failed.',
  );

/** A case's folder counts as one of its tags. */
export const tagsOf = (test: Test): string[] =>
  unique([...test.tags, ...(test.project ? [] : test.id.split('/').slice(-2, -1))]);

export function withTags(all: Selected[], tags: string[]): Selected[] {
  if (tags.length === 0) return all;
  const wanted = new Set(tags.map((tag) => tag.toLowerCase()));
  const tagged = all.filter((one) => tagsOf(one.test).some((tag) => wanted.has(tag.toLowerCase())));
  if (tagged.length > 0) return tagged;
  const known =
    unique(all.flatMap(({ test }) => tagsOf(test)))
      .slice(0, 30)
      .join(', ') || 'none';
  throw new UserError(
    `no case selected: none has the tag ${tags.join(' or ')}. The tags are: ${known}.`,
  );
}

/**
 * Sorts tests into the order in which they are assigned to shards, round robin. The order depends
 * only on their names, so that every shard arrives at the same one.
 */
export const inShardOrder = (selected: Selected[]): Selected[] =>
  selected
    .map((one) => ({
      one,
      name: [one.key.tuple, one.key.variant, one.key.case.normalize()].join('\0'),
    }))
    .toSorted((a, b) => compareText(a.name, b.name))
    .map(({ one }) => one);
