// Decides what a link opens. It may come from another run, where its filters matched other results.
import { shorten, visible } from '../../text.ts';
import { matchesOf, type Matches } from './matches.ts';
import { bestCellIn } from './moves.ts';
import type { GridCell } from './run.ts';
import { NO_FILTERS, viewOfAddress, type ResultFilters, type ResultsView } from './view.ts';

const MAX_UNKNOWN = 200;
const OTHER_CASE = 'Any result below is of another case.';

const FILTER_WORDS: [keyof ResultFilters, string][] = [
  ['tuple', 'tuple'],
  ['variant', 'variant'],
  ['statuses', 'status'],
  ['cause', 'cause'],
  ['search', 'text'],
];

export interface LinkedView {
  view: ResultsView;
  matches: Matches;
  /** The result that the link names, if this run has its case. */
  cell: GridCell | undefined;
  /** Says how the view differs from what the link asks for. It is empty if it does not. */
  notice: string;
}

/** A cell that the filters only dim counts, since the reader may have clicked on it. */
function chosenCellIn({ chosen }: ResultsView, matches: Matches): GridCell | undefined {
  if (!chosen || !matches.rows.includes(chosen.row)) return undefined;
  const { row, column } = chosen;
  if (column === undefined) return bestCellIn(row, matches);
  return matches.columns.includes(column) ? { row, column } : undefined;
}

function withoutHidingFilters(asked: ResultsView): { view: ResultsView; dropped: string[] } {
  let view = { ...asked, ...NO_FILTERS };
  const dropped: string[] = [];
  for (const [name, word] of FILTER_WORDS) {
    if (asked[name].length === 0) continue;
    const narrower = { ...view, [name]: asked[name] };
    if (chosenCellIn(narrower, matchesOf(narrower))) view = narrower;
    else dropped.push(word);
  }
  return { view, dropped };
}

function unknownNotice(unknown: string[]): string {
  const names = shorten(visible(unknown.join(' and no ')), MAX_UNKNOWN);
  return names && `This run has no ${names}. The link may be from another run.`;
}

function droppedNotice(dropped: string[]): string {
  const [filters, are] = dropped.length > 1 ? ['filters', 'they are'] : ['filter', 'it is'];
  return `The link's ${filters} by ${dropped.join(' and ')} would hide this result, so ${are} off.`;
}

export function viewOfLink(address: URLSearchParams): LinkedView {
  const { view: asked, unknown } = viewOfAddress(address);
  const linked = (view: ResultsView, remark = ''): LinkedView => {
    const matches = matchesOf(view);
    const notice = `${unknownNotice(unknown)} ${remark}`.trim();
    return { view, matches, cell: chosenCellIn(view, matches), notice };
  };
  if (!asked.chosen) return linked(asked, address.get('case') ? OTHER_CASE : '');
  const asItIs = linked(asked);
  if (asItIs.cell) return asItIs;
  const { view, dropped } = withoutHidingFilters(asked);
  return linked(view, droppedNotice(dropped));
}
