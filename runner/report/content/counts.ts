// Counts results in words. The results page runs this in the browser too, so it must not need Node.
import { isProblem, STATUSES, type Status } from '../../model/result.ts';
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

/** How many results have each status. */
export type Counts = Partial<Record<Status, number>>;

/** Lists the counts in the order of `STATUSES`, leaving out statuses that do not occur. */
export const listCounts = (counts: Counts): [Status, number][] =>
  STATUSES.flatMap((status): [Status, number][] =>
    counts[status] ? [[status, counts[status]]] : [],
  );

export function addTo(counts: Counts, status: Status): void {
  counts[status] = (counts[status] ?? 0) + 1;
}

export function countsOf(results: { status: Status }[]): Counts {
  const counts: Counts = {};
  for (const { status } of results) addTo(counts, status);
  return counts;
}

export const tally = (results: { status: Status }[]): [Status, number][] =>
  listCounts(countsOf(results));

export const countWords = ([status, count]: [Status, number]): string =>
  `${count} ${LEGEND[status].words}`;

export const sumOf = (
  counts: Counts,
  isCounted: (status: Status) => boolean = () => true,
): number =>
  listCounts(counts).reduce((sum, [status, count]) => sum + (isCounted(status) ? count : 0), 0);

/** Sums up one tuple in two or three words. Every kind of problem counts as a failure here. */
export function briefCountOf(counts: Counts): string {
  const problems = sumOf(counts, isProblem);
  if (problems > 0) return plural(problems, 'failure');
  const status = (['cancelled', 'flaky', 'pass', 'xfail', 'skip'] as const).find(
    (one) => counts[one],
  );
  if (!status) return 'none';
  return status === 'xfail' ? `${counts.xfail} xfail` : countWords([status, counts[status] ?? 0]);
}

/** How the counts of a filtered page relate to the run. */
export interface FilteredScope {
  /** How many tuples were looked at, including those on which nothing matches. */
  tuples: number;
  /** How many of the counted results are of tests inside a program. */
  innerResults: number;
}

function resultWords(total: number, inner: number): string {
  if (inner === 0) return plural(total, 'result');
  const own = total > inner ? `${plural(total - inner, 'result')} and ` : '';
  return own + plural(inner, 'inner result');
}

/**
 * Sums up some tuples, such as `9 failures in 280 results, on 2 of 14 tuples`. A run with problems
 * of its own, such as a missing shard, is never said to have no failures.
 */
export function totalsLine(
  byTuple: Counts[],
  hasRunProblems: boolean,
  scope?: FilteredScope,
): string {
  const tuples = byTuple.filter((counts) => sumOf(counts) > 0);
  const total = (isCounted?: (status: Status) => boolean): number =>
    tuples.reduce((sum, counts) => sum + sumOf(counts, isCounted), 0);
  if (tuples.length === 0) return 'No results';
  const results = resultWords(total(), scope?.innerResults ?? 0);
  const outOf = scope?.tuples ?? tuples.length;
  const all = plural(outOf, 'tuple');
  const places = tuples.length < outOf ? `${tuples.length} of ${all}` : all;
  if (total((status) => status !== 'skip' && status !== 'cancelled') === 0)
    return `${results} on ${places}, all skipped or cancelled`;
  const failing = tuples.filter((counts) => sumOf(counts, isProblem) > 0).length;
  if (failing === 0 && hasRunProblems) return `${results} on ${places}, which do not make a pass`;
  if (failing === 0) return `No failures in ${results}, on ${places}`;
  const where = outOf > 1 ? `${failing} of ${all}` : all;
  return `${plural(total(isProblem), 'failure')} in ${results}, on ${where}`;
}
