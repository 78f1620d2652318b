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
 * another status, tuple or cause would show. An inner test is counted only where it matches and its
 * program does not.
 */
export interface Matches {
  rows: PageRow[];
  columns: number[];
  /** Whether the cell has a result that passes every filter. */
  includes: (row: PageRow, column: number) => boolean;
  /** The first row whose whole name is the search. */
  spelled?: PageRow;
  /** How many of the results that pass every filter are counted for inner tests. */
  innerResults: number;
  byStatus: Counts;
  byTuple: Map<string, Counts>;
  /** By the index of the cause. */
  byCause: Map<number, CauseMatches>;
}

/** A column, and whether it passes the filters by tuple and by variant. */
interface Column {
  column: number;
  tuple: string;
  hasTuple: boolean;
  hasVariant: boolean;
}

export function matchesOf(view: ResultsView): Matches {
  const search = searchFor(view.search);
  const cause = pageRun.causes.findIndex(({ id }) => id === view.cause);
  const everyColumn = pageRun.columns.map(({ tuple, variant }, column): Column => ({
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

  /** The columns where the search is for a program's tests, whose names its output only repeats. */
  const leftToTests = new Map<PageRow, Set<number>>();
  const isFound = (row: PageRow, column: number): boolean =>
    search.finds(row, column) && !leftToTests.get(row)?.has(column);

  const includes: Matches['includes'] = (row, column) => {
    const result = isShown[column] && resultAt(row, column);
    return !!result && hasStatus(result) && hasCause(result) && isFound(row, column);
  };
  const matches: Matches = {
    rows: [],
    columns,
    includes,
    innerResults: 0,
    byStatus: {},
    byTuple: new Map(tupleNames.map((tuple) => [tuple, {}])),
    byCause: new Map(),
  };

  /** Gives the results that the search finds among a program's tests, by column. */
  function searchTests(program: PageRow, tests: PageRow[]): Map<number, PageResult[]> {
    const found = new Map<number, PageResult[]>();
    for (const test of tests) {
      for (const { column } of ofVariant) {
        const result = resultAt(test, column);
        if (!result || !search.finds(test, column)) continue;
        memo(found, column, (): PageResult[] => []).push(result);
        if (search.singlesOut(test, column))
          memo(leftToTests, program, () => new Set()).add(column);
      }
    }
    return found;
  }

  function count(row: PageRow, result: PageResult, { tuple, hasTuple }: Column): void {
    const { status } = result;
    if (hasTuple && hasCause(result)) addTo(matches.byStatus, status);
    if (!hasStatus(result)) return;
    if (hasCause(result)) addTo(matches.byTuple.get(tuple) ?? {}, status);
    if (!hasTuple || result.cause === undefined) return;
    const own = memo(matches.byCause, result.cause, noCauseMatches);
    own.results++;
    own.cases.add(row.name);
    own.tuples.add(tuple);
  }

  function countCase(row: PageRow, tests: PageRow[]): void {
    const foundTests = searchTests(row, tests);
    for (const at of ofVariant) {
      const own = resultAt(row, at.column);
      const isOwnFound = own && isFound(row, at.column);
      if (isOwnFound) count(row, own, at);
      if (isOwnFound && hasStatus(own)) continue;
      for (const result of foundTests.get(at.column) ?? []) {
        if (isOwnFound && !hasStatus(result)) continue;
        count(row, result, at);
        if (at.hasTuple && hasStatus(result) && hasCause(result)) matches.innerResults++;
      }
    }
  }

  const hasMatch = (row: PageRow): boolean => columns.some((column) => includes(row, column));
  for (const row of pageRun.rows) {
    const isExpanded = view.expanded.includes(row.name);
    const isWanted = (test: PageRow): boolean =>
      !test.isQuiet || isExpanded || test === view.chosen?.row || search.names(test);
    const wanted = row.tests?.filter(isWanted) ?? [];
    countCase(row, wanted);
    const tests = wanted.filter(hasMatch);
    // An inner test is never shown without its program.
    if (tests.length > 0 || hasMatch(row)) matches.rows.push(row);
    for (const test of tests) matches.rows.push(test);
  }
  matches.spelled = matches.rows.find((row) => search.spells(row) && hasMatch(row));
  return matches;
}

const noCauseMatches = (): CauseMatches => ({ results: 0, cases: new Set(), tuples: new Set() });
