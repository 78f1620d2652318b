import { groupBy } from '../../model/collections.ts';
import type { Report, VariantInfo } from '../../model/report.ts';
import { isProblem, type Result } from '../../model/result.ts';
import { compareText } from '../../model/text/words.ts';
import { patternOf } from './pattern.ts';

/** One case across the run. */
export interface Row {
  case: string;
  /** By column; empty where the case did not run. */
  cells: (Result | undefined)[];
  results: Result[];
  /** What the failures have in common, such as `fails only with clang-14`. */
  pattern: string | undefined;
}

/** A report as cases by suites, from which every output draws. */
export interface Table {
  /** Those of one tuple lie together. */
  suites: VariantInfo[];
  /** Cases with a problem first, then flaky ones. */
  rows: Row[];
}

export const suiteName = (key: { tuple: string; variant: string }): string =>
  `${key.tuple} ${key.variant}`;

export const needsAttention = (result: Result): boolean =>
  isProblem(result.status) || result.status === 'flaky';

function rank({ results }: Row): number {
  if (results.some((result) => isProblem(result.status))) return 0;
  return results.some(needsAttention) ? 1 : 2;
}

/** The report's suites, and one for any result that it does not list a suite for. */
export function suitesOf({ suites, results }: Report): VariantInfo[] {
  const byName = new Map(suites.map((suite) => [suiteName(suite), suite]));
  for (const { tuple, variant } of results) {
    const name = suiteName({ tuple, variant });
    if (byName.has(name)) continue;
    byName.set(name, { tuple, variant, opt: variant.slice(1), traits: [], tools: {} });
  }
  return [...groupBy(byName.values(), (suite) => suite.tuple).values()].flat();
}

export function tableOf(report: Report): Table {
  const suites = suitesOf(report);
  const names = suites.map(suiteName);
  const rows = [...groupBy(report.results, (result) => result.case)].map(([id, results]): Row => {
    const bySuite = new Map(results.map((result) => [suiteName(result), result]));
    const cells = names.map((name) => bySuite.get(name));
    const pattern = patternOf(suites, cells);
    return { case: id, cells, results: cells.filter((cell) => cell !== undefined), pattern };
  });
  rows.sort((a, b) => rank(a) - rank(b) || compareText(a.case, b.case));
  return { suites, rows };
}
