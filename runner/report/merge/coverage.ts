import { isDeepStrictEqual } from 'node:util';
import { groupBy, unique } from '../../model/collections.ts';
import { summarize, totalsOf } from '../../model/coverage-summary.ts';
import {
  COVERAGE_VERSION,
  sumOfCounts,
  type Coverage,
  type FileCoverage,
} from '../../model/coverage.ts';
import { UserError } from '../../model/errors.ts';
import type { Report } from '../../model/report.ts';
import { keyOf } from '../../model/result.ts';
import { compareText, listSome } from '../../model/text/words.ts';
import { loadCoverage } from '../coverage/load.ts';
import { describePart, type MergeInput } from './shards.ts';

function joinFiles(copies: [FileCoverage, ...FileCoverage[]], tuples: string[]): FileCoverage {
  const sums = tuples.flatMap((tuple) => {
    const parts = copies.flatMap(({ byTuple }) => byTuple[tuple] ?? []);
    return parts.length > 0 ? [[tuple, sumOfCounts(parts)] as const] : [];
  });
  return { ...copies[0], byTuple: Object.fromEntries(sums) };
}

function coverageOf(input: MergeInput): Coverage {
  const coverage = loadCoverage(input.name);
  const figures = coverage.tuples.map((tuple) => [tuple, totalsOf(coverage, tuple).lines]);
  if (isDeepStrictEqual(Object.fromEntries(figures), input.report.coverage?.linesByTuple))
    return coverage;
  throw new UserError(`${describePart(input)} has the coverage of another run. Run it again.`);
}

function joinCoverage(inputs: MergeInput[], { suites }: Report, least?: number): Coverage {
  const lacking = inputs.find(({ report }) => !report.coverage);
  if (lacking)
    throw new UserError(
      `${describePart(lacking)} has no coverage. Run every part with --coverage.`,
    );
  const parts = inputs.map(coverageOf);
  const byPath = groupBy(
    parts.flatMap(({ files }) => files),
    ({ path }) => path,
  );
  const mixed = [...byPath].filter(([, all]) => unique(all.map(({ source }) => source)).length > 1);
  const paths = mixed.map(([path]) => path);
  if (paths.length > 0)
    throw new UserError(
      `coverage cannot be joined, since the runs had different text in ${listSome(paths, 3)}. Run them on the same commit.`,
    );
  const counted = parts.flatMap((part) => part.tuples);
  const tuples = unique(suites.map(({ tuple }) => tuple)).filter((one) => counted.includes(one));
  const demands = parts.flatMap(({ leastPercent }) => leastPercent ?? []);
  return {
    version: COVERAGE_VERSION,
    tuples,
    partial: parts.find(({ partial }) => partial)?.partial,
    leastPercent: least ?? (demands.length > 0 ? Math.max(...demands) : undefined),
    uncounted: parts
      .flatMap(({ uncounted }) => uncounted)
      .toSorted((a, b) => compareText(keyOf(a), keyOf(b))),
    files: [...byPath.values()]
      .map((copies) => joinFiles(copies, tuples))
      .toSorted((a, b) => compareText(a.path, b.path)),
  };
}

/** Adds the inputs' coverage to a merged report. `least` replaces the `--coverage-min` of the runs. */
export function withJoinedCoverage(
  merged: Report,
  inputs: MergeInput[],
  least: number | undefined,
): { report: Report; coverage?: Coverage } {
  const report = { ...merged, coverage: undefined };
  if (least === undefined && !inputs.some((input) => input.report.coverage)) return { report };
  try {
    const coverage = joinCoverage(inputs, report, least);
    return { report: { ...report, coverage: summarize(coverage, report) }, coverage };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { report: { ...report, problems: [...(report.problems ?? []), error.message] } };
  }
}
