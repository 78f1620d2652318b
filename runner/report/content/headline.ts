import { groupBy } from '../../model/collections.ts';
import { exitStatusOf, nothingRanProblems, type Report } from '../../model/report.ts';
import { isPass, type Result } from '../../model/result.ts';
import { plural } from '../text.ts';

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
