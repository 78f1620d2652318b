import { groupBy } from '../../model/collections.ts';
import { exitStatusOf, nothingRanProblems, type Report } from '../../model/report.ts';
import { isPass, STATUSES, type Result, type Status } from '../../model/result.ts';
import { plural } from '../text.ts';

/** For each status, its one-character mark and the words that follow a count of it. */
export const LEGEND: Record<Status, { mark: string; words: string }> = {
  pass: { mark: '.', words: 'passed' },
  fail: { mark: 'F', words: 'failed' },
  crash: { mark: 'C', words: 'crashed' },
  timeout: { mark: 'T', words: 'timed out' },
  'build-error': { mark: 'B', words: 'did not build' },
  error: { mark: 'E', words: 'in error' },
  skip: { mark: 's', words: 'skipped' },
  xfail: { mark: 'x', words: 'failed as expected' },
  xpass: { mark: 'U', words: 'passed unexpectedly' },
  flaky: { mark: '~', words: 'flaky' },
  cancelled: { mark: '-', words: 'cancelled' },
};

/** Counts the results by status, leaving out statuses that do not occur. */
export function tally(results: { status: Status }[]): [Status, number][] {
  const groups = groupBy(results, (result) => result.status);
  return STATUSES.flatMap((status): [Status, number][] => {
    const count = groups.get(status)?.length;
    return count ? [[status, count]] : [];
  });
}

export const countWords = ([status, count]: [Status, number]): string =>
  `${count} ${LEGEND[status].words}`;

/** Lists the reasons why the report cannot be trusted, whatever its results say. */
export function runProblemsOf({ complete, problems = [] }: Report): string[] {
  if (complete || problems.length > 0) return problems;
  return ['the run did not finish, so these results are not the whole of it'];
}

/**
 * Lists warnings to show beside the headline, so that a run of the bundled suite is not mistaken
 * for a test of the user's own code.
 */
export const caveatsOf = ({ bundledByDefault }: Report): string[] =>
  bundledByDefault
    ? ['this was the bundled suite; to test your own code, name its files or run "kit-rt init"']
    : [];

function idleTuples(results: Result[]): string[] {
  return [...groupBy(results, (result) => result.tuple)]
    .filter(([, own]) => own.every(({ status }) => status === 'skip'))
    .map(([tuple]) => tuple);
}

/** Describes what the run left out: other shards, unchanged results and wholly skipped tuples. */
export function omissionsOf({ shard, unchanged, results, complete }: Report): string[] {
  const share = shard && `shard ${shard.index}/${shard.count}`;
  const isEmpty = complete && results.length === 0 && !unchanged;
  const idle = idleTuples(results);
  return [
    share &&
      `${share} ${isEmpty ? 'is empty' : `holds ${results.length} of ${plural(shard.planned, 'result')}`}`,
    unchanged ? `${plural(unchanged, 'result')} left out as unchanged since the last pass` : '',
    idle.length > 0 ? `nothing ran on ${idle.join(', ')}: every case there was skipped` : '',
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
