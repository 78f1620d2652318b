import type { Settings } from '../config/settings.ts';
import { memo, unique } from '../model/collections.ts';
import { unlessThrown, UserError } from '../model/errors.ts';
import { BUILD_RESULT_ID, keyOf } from '../model/result.ts';
import { firstFew } from '../model/text/words.ts';
import type { Variant } from '../model/variant.ts';
import { chooseSource } from '../sources/choose.ts';
import type { SourceContext } from '../sources/context.ts';
import type { Job } from '../sources/job.ts';
import { ConfigRules, unmatchedWarnings } from '../sources/rules/config-rules.ts';
import { passesFilters, type FoundTest } from '../sources/rules/found-test.ts';
import { KnownFailures } from '../sources/rules/known-failures.ts';
import { selectOn, type Selected } from '../sources/rules/selected.ts';
import {
  cpuWarnings,
  levelWarnings,
  selectorWordsOf,
  variantsOf,
} from '../sources/rules/variants.ts';
import type { Listing, OpenSource } from '../sources/source.ts';
import { companionFinder } from './companions.ts';
import { shareOf } from './shard.ts';

/** A variant with what its source has listed there. */
export interface ListedVariant extends Listing {
  variant: Variant;
  selectorWords: Set<string>;
}

export interface Selection {
  source: OpenSource;
  listings: ListedVariant[];
  /** Lists the ids of the tests that were found, and at least those others that the glob matches. */
  idsFor: (glob: string) => string[];
  /** The tests to run, in the order of the report. */
  selected: Selected[];
  /** The tests of all the shards together. */
  wanted: Selected[];
  /** The tests that would have been selected but for `--failed` or `--shard`. */
  leftOut: Selected[];
  /** Finds the tests that paths, filters and tags have left out. */
  outsiders: () => Selected[];
  /** Says why a selected test is there. */
  roleOf: (one: Selected) => Pick<Job, 'isBorrowed' | 'isCompanion' | 'rerunIds'>;
}

/**
 * Lists the source's tests on each variant, and picks those that the settings ask for. `onEarly` gets
 * the pick of each variant alone, if others have yet to be listed.
 */
export async function selectTests(
  context: SourceContext,
  onEarly?: (part: Selection) => void,
): Promise<Selection> {
  const { settings, warn } = context;
  const chosenSource = chooseSource(settings);
  const rules = new ConfigRules(settings);
  const known = new KnownFailures(settings, rules.vocabulary);
  const source = chosenSource.open(context, rules);
  for (const warning of [...levelWarnings(settings), ...cpuWarnings(settings)]) warn(warning);
  const listing = listVariants(context, source);
  let unlisted = listing.length;
  const offer = (one: ListedVariant): ListedVariant => {
    if (--unlisted === 0 || !one.toolchain) return one;
    const quiet = { settings, warn() {} };
    const part =
      onEarly && unlessThrown(() => selectAmong([one], source, rules, known, quiet), UserError);
    if (part) onEarly(part);
    return one;
  };
  const listings = await Promise.all(listing.map((one) => one.then(offer)));
  return selectAmong(listings, source, rules, known, context);
}

function selectAmong(
  listings: ListedVariant[],
  source: OpenSource,
  rules: ConfigRules,
  known: KnownFailures,
  { settings, warn }: Pick<SourceContext, 'settings' | 'warn'>,
): Selection {
  const all = selectOnEach(listings, known, settings);
  const standIns = all.filter(({ found }) => found.isStandIn);
  const tests = all.filter(({ found }) => !found.isStandIn);
  const ids = unique([
    ...tests.map(({ key }) => key.case),
    ...unique(listings.map((one) => one.ids ?? [])).flat(),
  ]);
  const isListed = (glob: string): boolean => source.beyondListing?.isListed(glob) ?? true;
  const globs = [...rules.overrides, ...known.lines].filter(({ glob }) => isListed(glob));
  if (ids.length > 0 && !listings.some(({ isPartial }) => isPartial))
    for (const warning of firstFew(unmatchedWarnings(globs, ids))) warn(warning);

  // The tests that were asked for may be on a variant that could not list its own.
  const mayBeNone =
    standIns.length > 0 &&
    (tests.length === 0 || listings.some((one) => one.isPartial && one.tests.length > 0));
  const tagged = withFiltersAndTags(tests, settings, ids.length, mayBeNone);
  const chosen = new Set(settings.only ? failedAmong(tagged, settings.only, mayBeNone) : tagged);
  for (const id of mayBeNone ? [] : idsGoneFrom(ids, settings.only).filter(isListed))
    warn(`${id} failed in the last run, and is no longer there`);

  const withCompanions = companionFinder(tests);
  const wanted = withCompanions([...chosen], settings.wantsDependencies ?? false);
  const { running, owned } = shareOf(wanted, settings.shard);
  return {
    source,
    listings,
    idsFor: (glob) => unique([...ids, ...(source.beyondListing?.idsFor(glob) ?? [])]),
    // Every shard reports a build that failed, so that none of them can pass without it.
    selected: all.filter((one) => one.found.isStandIn || running.has(one)),
    wanted: [...standIns, ...wanted],
    leftOut: tagged.filter((one) => !running.has(one)),
    outsiders() {
      const inside = new Set(tagged.map(({ key }) => keyOf(key)));
      const found = source.beyondListing?.findAll();
      const every = found
        ? selectOnEach(
            listings.map((one) => ({ ...one, tests: found })),
            known,
            settings,
          )
        : tests;
      return every.filter(({ key }) => !inside.has(keyOf(key)));
    },
    roleOf: (one) => ({
      isBorrowed: one.found.isStandIn ? (settings.shard?.index ?? 1) > 1 : !owned.has(one),
      isCompanion: !one.found.isStandIn && !chosen.has(one),
      rerunIds() {
        // Its fixtures come along without being named.
        const fixtures = withCompanions([one], false);
        const named = [...withCompanions([one], true)].filter(
          (it) => it === one || !fixtures.has(it),
        );
        return named.map(({ key }) => key.case);
      },
    }),
  };
}

/** A selector such as `[clang-14]` or `[qemu<10]` needs to know each variant's tools. */
const listVariants = (
  { settings, toolchains }: SourceContext,
  source: OpenSource,
): Promise<ListedVariant>[] =>
  variantsOf(settings).map(async (variant) => {
    const [listing, qemu] = await Promise.all([
      source.list(variant),
      toolchains.qemuVersion(variant.tuple),
    ]);
    const selectorWords = selectorWordsOf(variant, listing.compiler, settings, qemu);
    return { ...listing, variant, selectorWords };
  });

/** Where variants share a test, its results stand together. Otherwise each variant's do. */
function selectOnEach(
  listings: ListedVariant[],
  known: KnownFailures,
  settings: Settings,
): Selected[] {
  const listingsByTest = new Map<FoundTest, ListedVariant[]>();
  for (const listing of listings)
    for (const found of listing.tests) memo(listingsByTest, found, () => []).push(listing);
  return [...listingsByTest].flatMap(([found, having]) => {
    const withKnown = found.isStandIn ? found : known.applyTo(found);
    return having.map((one) => selectOn(withKnown, one.variant, one.selectorWords, settings));
  });
}

function withFiltersAndTags(
  tests: Selected[],
  settings: Settings,
  idCount: number,
  mayBeNone: boolean,
): Selected[] {
  const filtered = tests.filter(({ key }) => passesFilters(key.case, settings));
  if (filtered.length === 0 && !mayBeNone && idCount > 0)
    throw new UserError(
      `no case selected: --filter and --exclude leave none of ${idCount}. "kit-rt list" shows the ids.`,
    );
  const { tags } = settings;
  if (tags.length === 0 || filtered.length === 0) return filtered;
  const wanted = new Set(tags.map((tag) => tag.toLowerCase()));
  const tagged = filtered.filter(({ test }) =>
    test.tags.some((tag) => wanted.has(tag.toLowerCase())),
  );
  if (tagged.length > 0) return tagged;
  const known = unique(filtered.flatMap(({ test }) => test.tags)).slice(0, 30);
  throw new UserError(
    `no case selected: none has the tag ${tags.join(' or ')}. The tags are: ${known.join(', ') || 'none'}.`,
  );
}

function failedAmong(tests: Selected[], only: Set<string>, mayBeNone: boolean): Selected[] {
  // Where the build failed, none of the tests has passed.
  const failed = tests.filter(
    ({ key }) => only.has(keyOf(key)) || only.has(keyOf({ ...key, case: BUILD_RESULT_ID })),
  );
  if (failed.length > 0 || mayBeNone) return failed;
  throw new UserError(
    'no case selected: the last run did not fail on any of these cases, tuples and variants. Give the options that it had, or drop --failed.',
  );
}

function idsGoneFrom(ids: string[], only: Set<string> = new Set()): string[] {
  const present = new Set([BUILD_RESULT_ID, ...ids]);
  return unique([...only].map((key) => key.split('\0', 1)[0] ?? '')).filter(
    (id) => !present.has(id),
  );
}
