// Draws the grid's header, and shares the width out so that as many columns as possible fit.
import { groupBy } from '../../../model/collections.ts';
import { widest } from '../../text.ts';
import { element } from '../shared/dom.ts';
import { pageRun } from './run.ts';

/** These sizes are in pixels. */
const CELL = { least: 17, usual: 32 };
const NAMES = { least: 110, usual: 260, share: 0.3 };
const LETTER_WIDTH = 7.5;

const widthOf = (label: string): number => label.length * LETTER_WIDTH + 8;
const variantParts = (column: number): string[] =>
  pageRun.columns[column]?.variant.split('+') ?? [];

export const tupleGroupsOf = (columns: number[]): [string, number[]][] => [
  ...groupBy(columns, (column) => pageRun.columns[column]?.tuple ?? ''),
];

/** Returns how wide a column must be for each line of the header to read from left to right. */
function widthsForLabels(columns: number[]): { tuples: number; variants: number } {
  return {
    tuples: Math.max(...tupleGroupsOf(columns).map(([name, own]) => widthOf(name) / own.length)),
    variants: widest(columns.flatMap(variantParts)) * LETTER_WIDTH,
  };
}

/** Returns the width that the grid would like for the whole run. */
export const wantedGridWidth = (): number =>
  NAMES.usual + CELL.usual * (pageRun.columns.length + 1);

export function drawGridHead(table: HTMLTableElement, columns: number[], width: number): void {
  const needed = widthsForLabels(columns);
  const names = Math.max(NAMES.least, Math.min(NAMES.usual, width * NAMES.share));
  const room = Math.max(CELL.least, Math.floor((width - names) / columns.length));
  const upright = Math.ceil(Math.max(CELL.usual, needed.tuples, needed.variants));
  const cell = upright <= room ? upright : Math.min(room, CELL.usual);
  table.style.setProperty('--cell', `${cell}px`);
  table.style.minWidth = `${names + cell * columns.length}px`;

  const corner = element('th', '', 'Case');
  corner.rowSpan = 2;
  const tuples = element('tr', needed.tuples > cell ? 'sideways' : '', corner);
  const variants = element('tr', needed.variants > cell ? 'variants sideways' : 'variants');
  // A variant that every column shares would say nothing.
  const hasVariants = pageRun.columns.some(
    ({ variant }) => variant !== pageRun.columns[0]?.variant,
  );
  for (const [name, own] of tupleGroupsOf(columns)) {
    const head = element('th', 'first', element('span', '', name));
    head.colSpan = own.length;
    tuples.append(head);
    for (const column of own) {
      const label = variantParts(column).join(needed.variants > cell ? '+' : '\n');
      const className = column === own[0] ? 'first' : '';
      variants.append(element('th', className, hasVariants && element('span', '', label)));
    }
  }
  table
    .querySelector('colgroup')
    ?.replaceChildren(element('col', ''), ...columns.map(() => element('col', 'result')));
  table.tHead?.replaceChildren(tuples, variants);
}
