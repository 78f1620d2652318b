import { groupBy, unique } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import { isPass, isProblem, type Result, type ResultKey } from '../../model/result.ts';
import type { Row } from './table.ts';

/** Beyond this many tuples or columns, a report leaves out those that say the least. */
export const MOST_SIDE_BY_SIDE = 16;

function namesAmong(names: string[], suites: VariantInfo[]): string {
  if (names.length <= MOST_SIDE_BY_SIDE) return names.join(', ');
  const others = unique(suites.map(({ tuple }) => tuple)).filter((one) => !names.includes(one));
  if (others.length === 0) return `all ${names.length} tuples`;
  return others.length < names.length ? `all but ${others.join(', ')}` : names.join(', ');
}

/** Briefly names the tuples and variants of some results, such as `aa64, x64 and on rv64 O0`. */
export function describePlaces(results: Omit<ResultKey, 'case'>[], suites: VariantInfo[]): string {
  const tuples = [...groupBy(results, (result) => result.tuple)].map(([tuple, own]) => {
    const isWhole = own.length === suites.filter((suite) => suite.tuple === tuple).length;
    return { tuple, variants: isWhole ? '' : own.map((result) => result.variant).join(', ') };
  });
  return [...groupBy(tuples, ({ variants }) => variants)]
    .sort(([a], [b]) => Number(a !== '') - Number(b !== ''))
    .map(([variants, group]) => {
      const names = namesAmong(
        group.map(({ tuple }) => tuple),
        suites,
      );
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
