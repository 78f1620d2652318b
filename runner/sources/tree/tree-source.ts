import type { Settings } from '../../config/settings.ts';
import { BUILD_RESULT_ID, type ProjectSettings } from '../../model/build-system.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { keyOf } from '../../model/result.ts';
import type { Variant } from '../../model/variant.ts';
import type { Plan, ProjectFiles } from '../../run/plan.ts';
import {
  noneLeftByFilters,
  nothingFailedThere,
  selectOn,
  withTags,
  type Selected,
} from '../../run/select.ts';
import { companionFinder, shareOf } from '../../run/shard.ts';
import { variantInfoOf } from '../../run/variant-info.ts';
import { firstFew } from '../cases/case-files.ts';
import type { PlanContext } from '../context.ts';
import type { Job } from '../job.ts';
import {
  parseOverrides,
  rulesOf,
  unmatchedWarnings,
  withOverrides,
} from '../rules/config-rules.ts';
import { dataLister } from '../rules/data.ts';
import { passesFilters, type FoundTest } from '../rules/found-test.ts';
import { KnownFailures } from '../rules/known-failures.ts';
import { cpuWarnings, selectorWordsOf, variantsOf, vocabularyOf } from '../rules/variants.ts';
import { listVariant, type VariantListing } from './list-variant.ts';
import { TreeOpener } from './open-tree.ts';
import { projectShardOf } from './project-shard.ts';

/** Builds a CMake or Meson project for each variant, and plans the tests that it lists. */
export async function planProject(context: PlanContext, project: ProjectSettings): Promise<Plan> {
  const { settings, warn } = context;
  refuseCaseSettings(settings);
  const overrides = parseOverrides(settings, vocabularyOf(settings));
  const common = rulesOf(settings.commonDirectives, settings.root, dataLister(settings));
  const known = new KnownFailures(settings, vocabularyOf(settings));
  const withSettings = (found: FoundTest): FoundTest =>
    known.applyTo(withOverrides({ ...found, rules: [...found.rules, ...common] }, overrides));
  context.toolRunner.workspace.warmUp(1);
  const opener = new TreeOpener(context, project);
  const variants = variantsOf(settings);
  for (const warning of cpuWarnings(settings)) context.warn(warning);
  const listings: VariantListing[] = [];
  // One at a time, since configuring and building may write among the sources.
  for (const variant of variants.filter((one) => isWanted(one, settings)))
    listings.push(await listVariant(context, project, opener, variant));
  const built = listings.filter(({ whyNoTests }) => whyNoTests !== 'skipped');
  if (built.length > 0 && built.every(({ whyNoTests }) => whyNoTests === 'empty'))
    throw new UserError(`${built[0]?.tests[0]?.project?.unsupported}.`);

  const listingOf = new Map<Selected, VariantListing>();
  for (const listing of listings) {
    const { variant, toolchain, tests, whyNoTests } = listing;
    const qemu = await context.toolchains.qemuVersion(variant.tuple);
    const words = selectorWordsOf(variant, toolchain?.compiler, settings, qemu);
    for (const found of tests)
      listingOf.set(
        selectOn(whyNoTests ? found : withSettings(found), variant, words, settings),
        listing,
      );
  }
  const all = [...listingOf.keys()];
  const standIns = all.filter((one) => listingOf.get(one)?.whyNoTests);
  const tests = all.filter((one) => !listingOf.get(one)?.whyNoTests);
  const ids = unique(tests.map(({ key }) => key.case));
  const isWholeList =
    listings.length === variants.length && built.every(({ whyNoTests }) => !whyNoTests);
  if (isWholeList && tests.length > 0)
    for (const warning of firstFew(unmatchedWarnings([...overrides, ...known.lines], ids)))
      warn(warning);

  const hasUnbuilt = built.some(({ whyNoTests }) => whyNoTests);
  const chosen = choose(tests, context, hasUnbuilt || (tests.length === 0 && standIns.length > 0));
  const withCompanions = companionFinder(tests);
  const wanted = withCompanions(chosen, settings.wantsDependencies ?? false);
  const share = settings.shard && shareOf(wanted, settings.shard);
  // Every shard reports a build that failed, so that none of them can pass without it.
  const running = new Set([...standIns, ...(share?.running ?? wanted)]);
  const isOwned = (one: Selected): boolean =>
    !share || share.owned.has(one) || (standIns.includes(one) && settings.shard?.index === 1);
  const jobs = all.flatMap((one): Job[] => {
    const job = running.has(one) && listingOf.get(one)?.jobOf(one);
    if (!job) return [];
    const rerunIds = (): string[] =>
      [...withCompanions([one], true)]
        .filter(isDependencyOf(one, withCompanions))
        .map(({ key }) => key.case);
    return [{ ...job, isBorrowed: !isOwned(one), rerunIds }];
  });

  const suites = await Promise.all(
    variants.map((variant) => {
      const toolchain = listings.find((listing) => listing.variant === variant)?.toolchain;
      return variantInfoOf(context, variant, toolchain ? [toolchain] : []);
    }),
  );
  const trees = listings.flatMap(({ tree }) => tree ?? []);
  const sources: ProjectFiles = {
    inputs: () => unique(trees.flatMap((tree) => tree.sourceFiles)),
    scan() {
      opener.sources.learn(sources.inputs());
      return opener.sources.scan();
    },
  };
  return {
    suites,
    jobs,
    ids,
    leftOutJobs: [],
    projectFiles: sources,
    ...projectShardOf(context, project, sources, [...standIns, ...wanted]),
  };
}

/** Keeps the test itself and what it depends on. Its fixtures come along without being named. */
function isDependencyOf(
  one: Selected,
  withCompanions: ReturnType<typeof companionFinder>,
): (other: Selected) => boolean {
  const fixtures = withCompanions([one], false);
  return (other) => other === one || !fixtures.has(other);
}

const prefixOf = ({ tuple, name }: Variant): string =>
  keyOf({ case: '', tuple: tuple.name, variant: name });

/** With `--failed`, a variant on which nothing failed is not even built. */
const isWanted = (variant: Variant, { only }: Settings): boolean =>
  !only || [...only].some((key) => key.endsWith(prefixOf(variant)));

/** Applies `--filter`, `--exclude`, `--tag` and `--failed`. */
function choose(
  tests: Selected[],
  { settings, warn }: PlanContext,
  mayBeNone: boolean,
): Selected[] {
  const filtered = tests.filter(({ key }) => passesFilters(key.case, settings));
  if (filtered.length === 0 && mayBeNone) return [];
  if (filtered.length === 0 && tests.length > 0)
    throw noneLeftByFilters(unique(tests.map(({ key }) => key.case)).length);
  const tagged = withTags(filtered, settings.tags);
  const { only } = settings;
  if (!only) return tagged;
  // Where the build failed, none of the tests has passed.
  const failed = tagged.filter(
    ({ key }) => only.has(keyOf(key)) || only.has(keyOf({ ...key, case: BUILD_RESULT_ID })),
  );
  if (failed.length === 0 && !mayBeNone) throw nothingFailedThere();
  const ids = new Set([BUILD_RESULT_ID, ...tests.map(({ key }) => key.case)]);
  const gone = unique([...only].map((key) => key.split('\0', 1)[0] ?? '')).filter(
    (id) => !ids.has(id),
  );
  for (const id of mayBeNone ? [] : gone)
    warn(`${id} failed in the last run, and is no longer there`);
  return failed;
}

const CASE_DIRECTIVES = [
  'cflags',
  'ldflags',
  'sources',
  'hosted',
  'link',
  'build-error',
  'data',
  'data-root',
  'expected',
];

function refuseCaseSettings(settings: Settings): void {
  const { sources, update, overrides, commonDirectives, givenDefaults } = settings;
  const why = 'is for cases, and a project builds its own tests';
  if (sources.length > 0) throw new UserError(`"sources" ${why}. Drop it.`);
  if (update)
    throw new UserError(
      "--update is for cases: a project's tests have no files of expected output. Drop it.",
    );
  const refused = [
    ...givenDefaults.filter(({ name }) => name === 'link'),
    ...commonDirectives,
    ...overrides.flatMap(({ directives }) => directives),
  ].find(({ name }) => CASE_DIRECTIVES.includes(name));
  if (refused)
    throw new UserError(
      `${refused.origin} ${why}. Use "define", or "cflags" for the whole project.`,
    );
}
