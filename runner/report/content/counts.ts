// Counts results in words. The results page runs this in the browser too, so it must not need Node.
import { isProblem, STATUSES, type Status } from '../../model/result.ts';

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

/** Sums up one tuple in two or three words. Every kind of problem counts as `failed` here. */
export function briefCountOf(counts: Counts): string {
  const problems = sumOf(counts, isProblem);
  if (problems > 0) return `${problems} failed`;
  const status = (['cancelled', 'flaky', 'pass', 'xfail', 'skip'] as const).find(
    (one) => counts[one],
  );
  if (!status) return 'none';
  return status === 'xfail' ? `${counts.xfail} xfail` : countWords([status, counts[status] ?? 0]);
}
