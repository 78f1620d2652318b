// The run that the page shows, and ways to look things up in it.
import { memo, unique } from '../../../model/collections.ts';
import { isProblem, type Status } from '../../../model/result.ts';
import type { PageData, PageResult, PageRow } from '../../page/format.ts';
import { embeddedData } from '../shared/dom.ts';

export const pageRun = embeddedData() as PageData;

export const tupleNames = unique(pageRun.columns.map(({ tuple }) => tuple));

export const columnNames = pageRun.columns.map(({ tuple, variant }) => `${tuple} ${variant}`);

/** One cell of the grid, whether or not it has a result. */
export interface GridCell {
  row: PageRow;
  column: number;
}

const programs = new Map<PageRow, PageRow>();
for (const row of pageRun.rows) for (const test of row.tests ?? []) programs.set(test, row);

/** Returns the case that holds an inner test, or undefined if the row is itself a case. */
export const programRowOf = (row: PageRow): PageRow | undefined => programs.get(row);

export function resultAt(row: PageRow, column: number): PageResult | undefined {
  const index = row.results[column] ?? -1;
  return index < 0 ? undefined : pageRun.results[index];
}

export function hasProblemAt(row: PageRow, column: number): boolean {
  const result = resultAt(row, column);
  return result !== undefined && isProblem(result.status);
}

const resultCounts = new Map<Status, number>();

/** Counts the results with a status, those of inner tests included. No filter can find more. */
export const mostResultsWith = (status: Status): number =>
  memo(resultCounts, status, () =>
    [...pageRun.rows, ...programs.keys()].reduce(
      (sum, row) => sum + row.results.filter((at) => pageRun.results[at]?.status === status).length,
      0,
    ),
  );

export const absenceIn = (row: PageRow): string => (programRowOf(row) ? 'not reported' : 'not run');
