import { groupBy } from '../../model/collections.ts';
import type { Report, VariantInfo } from '../../model/report.ts';
import { isProblem, type Result } from '../../model/result.ts';
import { compareText } from '../../model/text/words.ts';
import { patternOf } from './pattern.ts';

/** The results of one case on every variant. */
export interface Row {
  case: string;
  /** One cell for each of the table's `suites`. It is undefined where the case has no result. */
  cells: (Result | undefined)[];
  results: Result[];
  /** What the failures have in common, such as `fails only with clang-14`. */
  pattern: string | undefined;
}

/** A report arranged with a row per case and a column per variant. Every reporter draws from it. */
export interface Table {
  /** The columns. Variants of the same tuple are adjacent. */
  suites: VariantInfo[];
  /** Cases with a problem come first, then flaky ones and those with a hint, then the rest. */
  rows: Row[];
}

export const suiteName = (key: { tuple: string; variant: string }): string =>
  `${key.tuple} ${key.variant}`;

export const needsAttention = ({ status }: Pick<Result, 'status'>): boolean =>
  isProblem(status) || status === 'flaky';

/** Whether a result is explained unasked. A pass has a hint if a sanitizer found a fault in it. */
export const needsExplaining = (result: Result): boolean =>
  needsAttention(result) || (result.status === 'pass' && Boolean(result.hint));

function rank({ results }: Row): number {
  if (results.some((result) => isProblem(result.status))) return 0;
  return results.some(needsExplaining) ? 1 : 2;
}

/** Lists the report's variants, adding a placeholder for any that appears only in its results. */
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
