import { groupBy } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import { isPass, isProblem, type Result, type ResultKey } from '../../model/result.ts';
import type { Row } from './table.ts';

/** Briefly names the tuples and variants of some results, such as `aa64, x64 and on rv64 O0`. */
export function describePlaces(results: Omit<ResultKey, 'case'>[], suites: VariantInfo[]): string {
  const tuples = [...groupBy(results, (result) => result.tuple)].map(([tuple, own]) => {
    const isWhole = own.length === suites.filter((suite) => suite.tuple === tuple).length;
    return { tuple, variants: isWhole ? '' : own.map((result) => result.variant).join(', ') };
  });
  return [...groupBy(tuples, ({ variants }) => variants)]
    .sort(([a], [b]) => Number(a !== '') - Number(b !== ''))
    .map(([variants, group]) => {
      const names = group.map(({ tuple }) => tuple).join(', ');
      return variants ? `${names}${group.length > 1 ? ' at' : ''} ${variants}` : names;
    })
    .join(' and on ');
}

/**
 * Returns lines that put a problem in context: the pattern of failures and where the case passes.
 */
export function contextOf(result: Result, row: Row, suites: VariantInfo[]): string[] {
  if (!isProblem(result.status) || result.status === 'xpass') return [];
  const passes = row.results.filter(({ status }) => isPass(status));
  return [
    ...(row.pattern && result.status !== 'error' ? [row.pattern] : []),
    ...(passes.length > 0 ? [`passes on ${describePlaces(passes, suites)}`] : []),
  ];
}
