import { groupBy, unique } from '../../model/collections.ts';
import {
  exitStatusOf,
  nothingRanProblems,
  type Report,
  type VariantInfo,
} from '../../model/report.ts';
import { isPass, type Result } from '../../model/result.ts';
import { listSome } from '../../model/text/words.ts';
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

/** Names the files of `--sources` that no case used, grouped by where that is so. */
function unusedSourceRemarks(suites: VariantInfo[]): string[] {
  const placesOf = (file: string): string =>
    [...groupBy(suites, (suite) => suite.tuple)]
      .flatMap(([tuple, variants]) => {
        const idle = variants.filter(({ unusedSources }) => unusedSources?.includes(file));
        return idle.length === variants.length ? tuple : idle.map(suiteName);
      })
      .join(', ');
  const files = unique(suites.flatMap(({ unusedSources = [] }) => unusedSources));
  return Array.from(groupBy(files, placesOf), ([places, alike]) => {
    const names = listSome(alike, MOST_UNUSED_NAMED, ' of the sources');
    return `no case used ${names} on ${places}`;
  });
}

/**
 * Describes what the run left out: other shards, unchanged results, wholly skipped tuples,
 * expected output that nothing was compared with, and sources that nothing called.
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
