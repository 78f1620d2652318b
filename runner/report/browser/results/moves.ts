// Decides which cell to open: after the filters change, after a click on a name, and after a key.
import type { PageRow } from '../../page/format.ts';
import type { Matches } from './matches.ts';
import { hasProblemAt, pageRun, resultAt, type GridCell } from './run.ts';
import type { ResultsView } from './view.ts';

const PAGE_ROWS = 15;

/** Chooses among a row's results that the filters include, preferring a problem. */
export function bestCellIn(row: PageRow, { columns, includes }: Matches): GridCell | undefined {
  const included = columns.filter((column) => includes(row, column));
  const column =
    included.find((one) => hasProblemAt(row, one)) ??
    included.find((one) => resultAt(row, one)?.cause !== undefined) ??
    included[0];
  return column === undefined ? undefined : { row, column };
}

/** Finds the first cell from `start` on, in reading order or against it, that `isWanted` accepts. */
function seek(
  { rows, columns }: Matches,
  start: number,
  step: 1 | -1,
  isWanted: Matches['includes'],
): GridCell | undefined {
  for (let index = start; ; index += step) {
    const [row, column] = [
      rows[Math.floor(index / columns.length)],
      columns[index % columns.length],
    ];
    if (!row || column === undefined) return undefined;
    if (isWanted(row, column)) return { row, column };
  }
}

const seekProblem = (matches: Matches, start: number, step: 1 | -1): GridCell | undefined =>
  seek(matches, start, step, (row, at) => hasProblemAt(row, at) && matches.includes(row, at));

export function firstMatch(matches: Matches): GridCell | undefined {
  if (matches.spelled) return bestCellIn(matches.spelled, matches);
  const first = seekProblem(matches, 0, 1) ?? seek(matches, 0, 1, matches.includes);
  return first && bestCellIn(first.row, matches);
}

/**
 * Keeps the reader's choice under new filters. If they exclude that very result, the same case
 * stays open on a result that they include.
 */
export function keptChoice(chosen: ResultsView['chosen'], matches: Matches): GridCell | undefined {
  if (!chosen || !matches.rows.includes(chosen.row)) return undefined;
  const { row, column = -1 } = chosen;
  if (matches.includes(row, column)) return { row, column };
  const variant = pageRun.columns[column]?.variant;
  const twin = matches.columns.find(
    (one) => pageRun.columns[one]?.variant === variant && matches.includes(row, one),
  );
  return twin === undefined ? bestCellIn(row, matches) : { row, column: twin };
}

/** Returns the cell that a key leads to, or undefined if the key does not move. */
export function cellAfterKey(
  { key, ctrlKey }: KeyboardEvent,
  from: GridCell,
  matches: Matches,
): GridCell | undefined {
  const { rows, columns } = matches;
  const [y, x] = [rows.indexOf(from.row), columns.indexOf(from.column)];
  if (key === 'n' || key === 'p') {
    const step = key === 'n' ? 1 : -1;
    return seekProblem(matches, y * columns.length + x + step, step) ?? from;
  }
  const targets: Record<string, [number, number]> = {
    ArrowUp: [y - 1, x],
    ArrowDown: [y + 1, x],
    ArrowLeft: [y, x - 1],
    ArrowRight: [y, x + 1],
    PageUp: [y - PAGE_ROWS, x],
    PageDown: [y + PAGE_ROWS, x],
    Home: [ctrlKey ? 0 : y, 0],
    End: [ctrlKey ? Infinity : y, Infinity],
  };
  const target = targets[key];
  const nearest = <T>(list: T[], index: number): T =>
    list[Math.max(0, Math.min(index, list.length - 1))] as T;
  return target && { row: nearest(rows, target[0]), column: nearest(columns, target[1]) };
}
