// The script of index.html. Every action changes the view, which is then drawn and put in the
// address, so that the address and the page cannot disagree.
import type { PageRow } from '../../page/format.ts';
import { plural, shorten, visible } from '../../text.ts';
import { followAddress, readAddress, writeAddress, type Series } from '../shared/address.ts';
import { isInField, isTakenKey, partOfPage } from '../shared/dom.ts';
import { drawCauses } from './causes.ts';
import { detailsPanel, drawDetails } from './details.ts';
import { wantedGridWidth } from './grid-head.ts';
import { ResultGrid } from './grid.ts';
import { matchesOf, type Matches } from './matches.ts';
import { bestCellIn, cellAfterKey, firstMatch, keptChoice } from './moves.ts';
import { drawOverview, listenToFilters, searchBox } from './overview.ts';
import { pageRun, programRowOf, type GridCell } from './run.ts';
import { fragmentOfView, viewOfAddress, type ResultsView } from './view.ts';

const MAX_NOTICE = 300;

const notice = partOfPage('#notice', HTMLElement);
const grid = new ResultGrid({ open: openInRow, toggleTests });
let view: ResultsView;
let matches: Matches;
let openCell: GridCell | undefined;

function countLine(): string {
  if (pageRun.rows.length === 0) return 'This run has no results.';
  const left = matches.rows.filter((row) => !programRowOf(row)).length;
  const cases = plural(pageRun.rows.length, 'case');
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

function showAddress(): void {
  const read = viewOfAddress(readAddress());
  view = read.view;
  matches = matchesOf(view);
  const text = `This run has no ${read.unknown.join(' and no ')}. The link may be from another run.`;
  notice.textContent = shorten(visible(text), MAX_NOTICE);
  notice.hidden = read.unknown.length === 0;
  // The reader may have clicked on a cell that the filters dim, and its address must open it again.
  const { row, column = -1 } = view.chosen ?? {};
  const isInGrid = row && matches.rows.includes(row) && matches.columns.includes(column);
  drawAll(isInGrid ? { row, column } : keptChoice(view.chosen, matches));
}

function recordView(series?: Series): void {
  notice.hidden = true;
  writeAddress(fragmentOfView(view), series);
}

function changeView(change: Partial<ResultsView>, series?: Series): void {
  view = { ...view, ...change };
  matches = matchesOf(view);
  drawAll(keptChoice(view.chosen, matches));
  recordView(series);
}

function choose(cell: GridCell | undefined, series?: Series): void {
  if (!cell) return;
  view = { ...view, chosen: cell };
  drawOpenCell(cell);
  grid.focus();
  recordView(series);
}

/** On a narrow screen the details lie below the lists, out of sight. */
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
if (readAddress().has('case')) revealDetails();
