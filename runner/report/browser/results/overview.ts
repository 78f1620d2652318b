// Draws the top of the page: the totals, a tile for each tuple, and the filters.
import { isProblem, type Status } from '../../../model/result.ts';
import {
  briefCountOf,
  countWords,
  LEGEND,
  listCounts,
  sumOf,
  totalsLine,
  type Counts,
} from '../../content/counts.ts';
import { button, element, partOfPage, replaceButtons, setUseful } from '../shared/dom.ts';
import { statusMark } from './mark.ts';
import { matchesOf, type Matches } from './matches.ts';
import { mostResultsWith, pageRun } from './run.ts';
import { hasFilters, NO_FILTERS, type ResultFilters } from './view.ts';

export type ChangeFilters = (change: Partial<ResultFilters>) => void;

export const searchBox = partOfPage('#search', HTMLInputElement);
const menus = {
  tuple: partOfPage('#tuple', HTMLSelectElement),
  variant: partOfPage('#variant', HTMLSelectElement),
};
const clearButton = partOfPage('#clear', HTMLButtonElement);
const wholeRun = matchesOf({ ...NO_FILTERS, expanded: [], chosen: undefined });

export function toggleButton(node: HTMLButtonElement, value: string, isOn: boolean): HTMLElement {
  node.value = value;
  node.ariaPressed = String(isOn);
  return node;
}

/** A tile is green only if the whole tuple is, so no filter or missing shard makes one look well. */
function toneOf(shown: Counts, whole: Counts): string {
  if (sumOf(shown, isProblem) > 0) return 'bad';
  if (shown.flaky || shown.cancelled) return 'doubtful';
  const isSpoilt =
    pageRun.hasRunProblems || whole.flaky || whole.cancelled || sumOf(whole, isProblem);
  return shown.pass && !isSpoilt ? 'good' : '';
}

function drawTiles(filters: ResultFilters, { byTuple }: Matches, change: ChangeFilters): void {
  const tiles = [...byTuple].map(([tuple, counts]) => {
    const isOn = filters.tuple === tuple;
    const tile = button(
      toneOf(counts, wholeRun.byTuple.get(tuple) ?? {}),
      () => change({ tuple: isOn ? '' : tuple }),
      element('b', '', tuple),
      ' ',
      element('span', '', briefCountOf(counts)),
    );
    tile.title = `${tuple}: ${listCounts(counts).map(countWords).join(', ') || 'no results'}`;
    return toggleButton(tile, tuple, isOn);
  });
  replaceButtons(partOfPage('#tuples', HTMLElement), tiles);
}

/** The count keeps the room of its largest value, so that no filter moves the buttons. */
function statusWords(status: Status, count: number): HTMLElement {
  const number = element('span', 'number', String(count));
  number.style.minWidth = `${String(mostResultsWith(status)).length}ch`;
  return element('span', '', number, ` ${LEGEND[status].words}`);
}

function drawStatuses(
  { statuses }: ResultFilters,
  { byStatus }: Matches,
  change: ChangeFilters,
): void {
  const offered = new Set([
    ...listCounts(wholeRun.byStatus).map(([status]) => status),
    ...statuses,
  ]);
  const problemsFirst = (a: Status, b: Status): number =>
    Number(isProblem(b)) - Number(isProblem(a));
  const buttons = [...offered].sort(problemsFirst).map((status) => {
    const [isOn, count] = [statuses.includes(status), byStatus[status] ?? 0];
    const others = statuses.filter((other) => other !== status);
    const node = button(
      count > 0 ? '' : 'empty',
      () => change({ statuses: isOn ? others : [...others, status] }),
      statusMark(status),
      statusWords(status, count),
    );
    return toggleButton(node, status, isOn);
  });
  replaceButtons(partOfPage('#statuses', HTMLElement), buttons);
}

function drawTotals(filters: ResultFilters, { byTuple, innerResults }: Matches): void {
  const shown = [...byTuple].filter(([tuple]) => !filters.tuple || tuple === filters.tuple);
  const tuples = shown.filter(([tuple]) => sumOf(wholeRun.byTuple.get(tuple) ?? {}) > 0).length;
  const line = totalsLine(
    shown.map(([, counts]) => counts),
    pageRun.hasRunProblems,
    { tuples, innerResults },
  );
  const whole = totalsLine([...wholeRun.byTuple.values()], pageRun.hasRunProblems).toLowerCase();
  partOfPage('#totals', HTMLElement).replaceChildren(
    ...(hasFilters(filters)
      ? [`Filtered: ${line.toLowerCase()} `, element('small', 'quiet', `Whole run: ${whole}`)]
      : [line]),
  );
}

export function drawOverview(
  filters: ResultFilters,
  matches: Matches,
  change: ChangeFilters,
): void {
  // Setting the text while the reader types would move the caret.
  if (searchBox.value !== filters.search) searchBox.value = filters.search;
  menus.tuple.value = filters.tuple;
  menus.variant.value = filters.variant;
  setUseful(clearButton, hasFilters(filters));
  drawTotals(filters, matches);
  drawTiles(filters, matches, change);
  drawStatuses(filters, matches, change);
}

export function listenToFilters(change: ChangeFilters): void {
  for (const [name, menu] of Object.entries(menus))
    menu.addEventListener('input', () => change({ [name]: menu.value }));
  clearButton.addEventListener('click', () => change(NO_FILTERS));
}
