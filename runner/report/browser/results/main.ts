// The script of index.html. Every action changes the view, which is then drawn and put in the
// address, so that the address and the page cannot disagree.
import type { PageRow } from '../../page/format.ts';
import { plural } from '../../text.ts';
import { followAddress, readAddress, writeAddress, type Series } from '../shared/address.ts';
import { isInField, isTakenKey, partOfPage } from '../shared/dom.ts';
import { drawCauses, revealChosenCause } from './causes.ts';
import { detailsPanel, drawDetails, drawNotice } from './details.ts';
import { wantedGridWidth } from './grid-head.ts';
import { ResultGrid } from './grid.ts';
import { viewOfLink } from './links.ts';
import { matchesOf, type Matches } from './matches.ts';
import { bestCellIn, cellAfterKey, firstMatch, keptChoice } from './moves.ts';
import { drawOverview, listenToFilters, searchBox } from './overview.ts';
import { pageRun, programRowOf, type GridCell } from './run.ts';
import { fragmentOfView, hasFilters, type ResultsView } from './view.ts';

const grid = new ResultGrid({ open: openInRow, toggleTests });
let view: ResultsView;
let matches: Matches;
let openCell: GridCell | undefined;

function countLine(): string {
  if (pageRun.rows.length === 0) return 'This run has no results.';
  const left = matches.rows.filter((row) => !programRowOf(row)).length;
  const cases = plural(pageRun.rows.length, 'case');
  if (matches.innerResults > 0)
    return `${plural(matches.rows.length - left, 'inner test')} in ${left} of ${cases}`;
  return left === pageRun.rows.length ? cases : `${left} of ${cases} match`;
}

function drawOpenCell(cell: GridCell | undefined): void {
  openCell = cell;
  if (cell) grid.select(cell);
  const link = new URL(fragmentOfView({ ...view, chosen: cell }), location.href).href;
  drawDetails(cell, link, returnToGrid);
}

function drawAll(chosen: GridCell | undefined): void {
  view = { ...view, chosen };
  drawOverview(view, matches, changeView);
  drawCauses(view.cause, matches, chooseCause);
  partOfPage('#count', HTMLElement).textContent = countLine();
  grid.show(matches, view.expanded);
  drawOpenCell(chosen ?? firstMatch(matches));
}

function showAddress(isLink: boolean): void {
  const linked = viewOfLink(readAddress());
  ({ view, matches } = linked);
  drawNotice(linked.notice);
  drawAll(linked.cell);
  revealChosenCause();
  if (isLink && (linked.notice || linked.cell || view.cause)) revealDetails();
}

function recordView(series?: Series): void {
  drawNotice('');
  writeAddress(fragmentOfView(view), series);
}

/** Returns the open result if the filters still allow it, unless it would open without a choice. */
function openCellToKeep(): GridCell | undefined {
  if (!openCell) return undefined;
  const { row, column } = openCell;
  const isAllowed = matches.rows.includes(row) && matches.includes(row, column);
  if (hasFilters(view) && !isAllowed) return undefined;
  const first = firstMatch(matches);
  const opensAnyway = !row.isQuiet && first?.row === row && first.column === column;
  return view.chosen || !opensAnyway ? openCell : undefined;
}

function changeView(change: Partial<ResultsView>, series?: Series): void {
  view = { ...view, ...change };
  const keepsOpen = !('chosen' in change);
  // A quiet inner test has a row only while it is chosen, or the search names it.
  matches = matchesOf(keepsOpen ? { ...view, chosen: openCell } : view);
  drawAll((keepsOpen ? openCellToKeep() : undefined) ?? keptChoice(view.chosen, matches));
  recordView(series);
}

function choose(cell: GridCell | undefined, series?: Series): void {
  if (!cell) return;
  view = { ...view, chosen: cell };
  drawOpenCell(cell);
  grid.focus();
  recordView(series);
}

/** On a narrow screen the details, and any notice, lie below the lists, out of sight. */
function revealDetails(): void {
  const lists = partOfPage('#lists', HTMLElement).getBoundingClientRect();
  if (detailsPanel.getBoundingClientRect().top >= lists.bottom) detailsPanel.scrollIntoView();
}

function returnToGrid(): void {
  if (openCell) grid.select(openCell);
  grid.focus();
  partOfPage('#results', HTMLElement).scrollIntoView({ block: 'nearest' });
}

function openInRow(row: PageRow, column: number | undefined): void {
  // A program may be in the grid only because one of its tests matches.
  const best = (): GridCell | undefined =>
    bestCellIn(row, matches) ??
    bestCellIn(matches.rows[matches.rows.indexOf(row) + 1] ?? row, matches);
  choose(column === undefined ? best() : { row, column });
  revealDetails();
}

function chooseCause(cause: string): void {
  changeView(cause ? { cause, chosen: undefined } : { cause });
  if (cause) revealDetails();
}

function toggleTests(program: PageRow): void {
  const others = view.expanded.filter((name) => name !== program.name);
  const expanded = others.length < view.expanded.length ? others : [...others, program.name];
  changeView({ expanded, chosen: { row: program, column: openCell?.column } });
  grid.focus();
}

/** Does what a key asks for, and returns false if the page has no use for it. */
function obeyKey(event: KeyboardEvent): boolean {
  const { key, target } = event;
  const isInGrid = grid.holds(target);
  const isLetter = key.length === 1;
  const next = openCell && (isInGrid || isLetter) && cellAfterKey(event, openCell, matches);
  const program = openCell && (programRowOf(openCell.row) ?? openCell.row);
  if (next) choose(next, isLetter ? undefined : 'moving');
  else if (key === '/') searchBox.focus();
  else if (key === ' ' && isInGrid && program?.tests) toggleTests(program);
  else if (key === 'Enter' && isInGrid) detailsPanel.focus();
  else if (key === 'Enter' && target === searchBox) choose(firstMatch(matches));
  else if (key === 'Escape' && !isInField(target)) returnToGrid();
  else return false;
  return true;
}

const app = partOfPage('#app', HTMLElement);
app.style.setProperty('--grid-width', `${wantedGridWidth()}px`);
app.hidden = false;
listenToFilters(changeView);
searchBox.addEventListener('input', () => changeView({ search: searchBox.value }, 'typing'));
addEventListener('keydown', (event) => {
  if (!isTakenKey(event) && obeyKey(event)) event.preventDefault();
});
followAddress(showAddress);
