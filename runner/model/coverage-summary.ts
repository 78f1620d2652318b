import {
  answersFor,
  countsOn,
  percentOf,
  ratiosOf,
  tallyAnswers,
  type Coverage,
  type CoverageSummary,
  type Ratio,
  type Ratios,
} from './coverage.ts';
import type { Report } from './report.ts';

const MOST_FILES_NAMED = 5;
const MOST_RUNS_NAMED = 3;

const sumOfRatios = (shares: Ratio[]): Ratio => ({
  ran: shares.reduce((sum, { ran }) => sum + ran, 0),
  total: shares.reduce((sum, { total }) => sum + total, 0),
});

/** Gives the figures of one tuple, or without one those of all together. */
export function totalsOf({ files }: Pick<Coverage, 'files'>, tuple?: string): Ratios {
  const each = files.map((file) => ratiosOf(countsOn(file, tuple)));
  return {
    lines: sumOfRatios(each.map(({ lines }) => lines)),
    functions: sumOfRatios(each.map(({ functions }) => functions)),
    branches: sumOfRatios(each.map(({ branches }) => branches)),
  };
}

function shortfallOf(least: number, lines: Ratio, partial: string | undefined): string | undefined {
  const wanted = `--coverage-min ${least}`;
  if (partial) return `partial coverage cannot satisfy ${wanted}`;
  if (lines.total === 0) return `no line was counted, which cannot satisfy ${wanted}`;
  const isLower = (100 * lines.ran) / lines.total < least;
  return isLower ? `${percentOf(lines)} of the lines ran, which is below ${wanted}` : undefined;
}

export function summarize(
  coverage: Coverage,
  { shard, complete }: Pick<Report, 'shard' | 'complete'>,
): CoverageSummary {
  const { files, tuples, uncounted, leastPercent } = coverage;
  const totals = totalsOf(coverage);
  const answers = files.map((file) => [...answersFor(file).values()]);
  const unreached = files.map(({ path }, index) => {
    const { nowhere, uncompiled } = tallyAnswers(answers[index] ?? []);
    return { path, nowhere, uncompiled };
  });
  const partial = complete ? coverage.partial : 'the run is incomplete';
  // A shard has only some of the tests, so `merge` checks `--coverage-min` in its place.
  const isShare = shard !== undefined && shard.count > 1;
  return {
    ...totals,
    answers: tallyAnswers(answers.flat()),
    linesByTuple: Object.fromEntries(tuples.map((one) => [one, totalsOf(coverage, one).lines])),
    // A file that is not part of the build at all says less of the tests than one that is.
    mostUnreached: unreached
      .filter(({ nowhere, uncompiled }) => nowhere + uncompiled > 0)
      .toSorted((a, b) => b.nowhere - a.nowhere || b.uncompiled - a.uncompiled)
      .slice(0, MOST_FILES_NAMED),
    uncounted: { count: uncounted.length, examples: uncounted.slice(0, MOST_RUNS_NAMED) },
    partial: partial ?? (isShare ? 'this is one shard, and "kit-rt merge" joins them' : undefined),
    shortfall:
      leastPercent === undefined || isShare
        ? undefined
        : shortfallOf(leastPercent, totals.lines, partial),
  };
}
