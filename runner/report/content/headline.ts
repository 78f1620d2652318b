import { groupBy, unique } from '../../model/collections.ts';
import {
  exitStatusOf,
  nothingRanProblems,
  type Report,
  type VariantInfo,
} from '../../model/report.ts';
import { isPass, type Result } from '../../model/result.ts';
import { listSome } from '../../model/text/words.ts';
import { coverageCaveatsOf } from '../coverage/words.ts';
import { plural } from '../text.ts';
import { suiteName } from './table.ts';

/** Lists the reasons why the report cannot be trusted, whatever its results say. */
export function runProblemsOf({ complete, problems = [] }: Report): string[] {
  if (complete || problems.length > 0) return problems;
  return ['the run did not finish, so these results are not the whole of it'];
}

/**
 * Lists warnings to show beside the headline, so that a run of the bundled suite is not mistaken
 * for a test of the user's own code.
 */
export const caveatsOf = (report: Report): string[] => [
  ...(report.bundledByDefault
    ? ['this was the bundled suite; to test your own code, name its files or run "kit-rt init"']
    : []),
  ...agreementCaveatsOf(report),
  ...(report.coverage?.shortfall ? [report.coverage.shortfall] : []),
];

/** A pass under `--agree` means little if there was nothing to compare it with. */
function agreementCaveatsOf({ agreement, shard, results }: Report): string[] {
  if (!agreement) return [];
  if (shard) return ['--agree has compared only this shard; "kit-rt merge" compares them all'];
  const voters = results.filter(({ vote }) => vote);
  const lone = [...groupBy(voters, (result) => result.case).values()].filter(
    ([{ status }, ...others]) => others.length === 0 && status !== 'fail',
  );
  return lone.length > 0
    ? [
        `--agree compared nothing for ${plural(lone.length, 'case')} that passed on one variant only`,
      ]
    : [];
}

function idleTuples(results: Result[]): string[] {
  return [...groupBy(results, (result) => result.tuple)]
    .filter(([, own]) => own.every(({ status }) => status === 'skip'))
    .map(([tuple]) => tuple);
}

const MOST_UNUSED_NAMED = 5;

/** Groups the things that variants list by where that is so, naming a tuple if all its variants do. */
function byPlaces(
  suites: VariantInfo[],
  listOf: (suite: VariantInfo) => string[] | undefined,
): [places: string, things: string[]][] {
  const placesOf = (thing: string): string =>
    [...groupBy(suites, (suite) => suite.tuple)]
      .flatMap(([tuple, variants]) => {
        const having = variants.filter((suite) => listOf(suite)?.includes(thing));
        return having.length === variants.length ? tuple : having.map(suiteName);
      })
      .join(', ');
  return [...groupBy(unique(suites.flatMap((suite) => listOf(suite) ?? [])), placesOf)];
}

const unusedSourceRemarks = (suites: VariantInfo[]): string[] =>
  byPlaces(suites, ({ unusedSources }) => unusedSources).map(
    ([places, files]) =>
      `no case used ${listSome(files, MOST_UNUSED_NAMED, ' of the sources')} on ${places}`,
  );

const MOST_NOT_FOUND_NAMED = 20;

const notFoundRemarks = (suites: VariantInfo[]): string[] =>
  byPlaces(suites, ({ notFound }) => notFound).map(
    ([places, names]) =>
      `not found on ${places}, so tests may be missing: ${listSome(names, MOST_NOT_FOUND_NAMED)}. "packages" can fetch libraries for glibc`,
  );

/**
 * Describes what the run left out: other shards, unchanged results, wholly skipped tuples,
 * expected output that nothing was compared with, sources that nothing called, and dependencies
 * that were not found.
 */
export function omissionsOf(report: Report): string[] {
  const { shard, unchanged, results, complete, suites, unusedExpected } = report;
  const share = shard && `shard ${shard.index}/${shard.count}`;
  const isEmpty = complete && results.length === 0 && !unchanged;
  const idle = idleTuples(results);
  // A borrowed result is not among those planned for this shard.
  const held = results.filter(({ borrowed }) => !borrowed).length;
  return [
    share &&
      `${share} ${isEmpty ? 'is empty' : `holds ${held} of ${plural(shard.planned, 'result')}`}`,
    unchanged ? `${plural(unchanged, 'result')} left out as unchanged since the last pass` : '',
    idle.length > 0 ? `nothing ran on ${idle.join(', ')}: every case there was skipped` : '',
    unusedExpected &&
      `no case's output is compared with ${listSome(unusedExpected, MOST_UNUSED_NAMED)}: name each after its case, or remove it`,
    // Another shard may have used them.
    ...(shard ? [] : unusedSourceRemarks(suites)),
    ...notFoundRemarks(suites),
    ...(report.coverage ? coverageCaveatsOf(report.coverage) : []),
  ].filter((remark): remark is string => Boolean(remark));
}

export type Headline = 'PASSED' | 'FAILED' | 'ERROR' | 'INCOMPLETE' | 'NOTHING RAN';

/** Sums up the run in a word or two. Only `PASSED` is ever drawn green. */
export function headlineOf(report: Report): Headline {
  if (!report.complete) return 'INCOMPLETE';
  const status = exitStatusOf(report);
  if (nothingRanProblems(report).length > 0) return 'NOTHING RAN';
  if (status !== 0) return status === 1 ? 'FAILED' : 'ERROR';
  const ran = report.results.some(({ status }) => isPass(status) || status === 'xfail');
  return ran ? 'PASSED' : 'NOTHING RAN';
}
