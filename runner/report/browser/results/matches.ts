// Applies the filters to the run: which rows and columns are left, and what there is to count.
import { memo } from '../../../model/collections.ts';
import { addTo, type Counts } from '../../content/counts.ts';
import type { PageResult, PageRow } from '../../page/format.ts';
import { pageRun, resultAt, tupleNames } from './run.ts';
import { searchFor } from './search.ts';
import type { ResultsView } from './view.ts';

/** The matching results of one cause. */
export interface CauseMatches {
  results: number;
  cases: Set<string>;
  tuples: Set<string>;
}

/**
 * What the filters leave. Each kind of count ignores its own filter, so that it says what choosing
 * another status, tuple or cause would show. Inner tests are not counted.
 */
export interface Matches {
  rows: PageRow[];
  columns: number[];
  /** Whether the cell has a result that passes every filter. */
  includes: (row: PageRow, column: number) => boolean;
  byStatus: Counts;
  byTuple: Map<string, Counts>;
  /** By the index of the cause. */
  byCause: Map<number, CauseMatches>;
}

export function matchesOf(view: ResultsView): Matches {
  const search = searchFor(view.search);
  const cause = pageRun.causes.findIndex(({ id }) => id === view.cause);
  const everyColumn = pageRun.columns.map(({ tuple, variant }, column) => ({
    column,
    tuple,
    hasTuple: !view.tuple || tuple === view.tuple,
    hasVariant: !view.variant || variant === view.variant,
  }));
  const ofVariant = everyColumn.filter(({ hasVariant }) => hasVariant);
  const columns = ofVariant.filter(({ hasTuple }) => hasTuple).map(({ column }) => column);
  const isShown = everyColumn.map(({ hasTuple, hasVariant }) => hasTuple && hasVariant);
  const hasStatus = ({ status }: PageResult): boolean =>
    view.statuses.length === 0 || view.statuses.includes(status);
  const hasCause = (result: PageResult): boolean => cause < 0 || result.cause === cause;

  const includes: Matches['includes'] = (row, column) => {
    const result = isShown[column] && resultAt(row, column);
    return !!result && hasStatus(result) && hasCause(result) && search.finds(row, column);
  };
  const matches: Matches = {
    rows: [],
    columns,
    includes,
    byStatus: {},
    byTuple: new Map(tupleNames.map((tuple) => [tuple, {}])),
    byCause: new Map(),
  };

  /** A program counts as found wherever one of the tests inside it is found. */
  const isFound = (row: PageRow, column: number): boolean =>
    search.finds(row, column) ||
    (row.tests ?? []).some((test) => resultAt(test, column) && search.finds(test, column));

  function count(row: PageRow): void {
    for (const { column, tuple, hasTuple } of ofVariant) {
      const result = resultAt(row, column);
      if (!result || !isFound(row, column)) continue;
      const { status } = result;
      if (hasTuple && hasCause(result)) addTo(matches.byStatus, status);
      if (!hasStatus(result)) continue;
      if (hasCause(result)) addTo(matches.byTuple.get(tuple) ?? {}, status);
      if (!hasTuple || result.cause === undefined) continue;
      const own = memo(matches.byCause, result.cause, noCauseMatches);
      own.results++;
      own.cases.add(row.name);
      own.tuples.add(tuple);
    }
  }

  const hasMatch = (row: PageRow): boolean => columns.some((column) => includes(row, column));
  for (const row of pageRun.rows) {
    count(row);
    const isExpanded = view.expanded.includes(row.name);
    const isWanted = (test: PageRow): boolean =>
      !test.isQuiet || isExpanded || test === view.chosen?.row || search.names(test);
    const tests = row.tests?.filter((test) => isWanted(test) && hasMatch(test)) ?? [];
    // An inner test is never shown without its program.
    if (tests.length > 0 || hasMatch(row)) matches.rows.push(row);
    for (const test of tests) matches.rows.push(test);
  }
  return matches;
}

const noCauseMatches = (): CauseMatches => ({ results: 0, cases: new Set(), tuples: new Set() });
