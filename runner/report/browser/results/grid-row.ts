import type { PageRow } from '../../page/format.ts';
import { plural } from '../../text.ts';
import { element } from '../shared/dom.ts';
import { statusMark } from './mark.ts';
import type { Matches } from './matches.ts';
import { absenceIn, columnNames, pageRun, programRowOf, resultAt } from './run.ts';

/** A row's height in pixels is known before it is drawn, so that rows out of sight need no drawing. */
export const rowHeightOf = ({ pattern }: PageRow): number => (pattern ? 44 : 28);

function drawName(row: PageRow, isExpanded: boolean): HTMLElement {
  const hasQuietTests = row.tests?.some(({ isQuiet }) => isQuiet);
  const toggle =
    hasQuietTests && element('button', 'expand', plural(row.tests?.length ?? 0, 'test'));
  if (toggle) {
    // The space bar does the same, so the grid stays a single stop for the Tab key.
    toggle.tabIndex = -1;
    toggle.ariaExpanded = String(isExpanded);
  }
  const node = element(
    'th',
    '',
    element('div', '', element('span', 'name', element('bdi', '', row.name)), toggle),
    row.pattern && element('span', 'pattern', row.pattern),
  );
  node.scope = 'row';
  node.title = [row.name, row.pattern].filter(Boolean).join('\n');
  return node;
}

export function drawGridRow(
  row: PageRow,
  { columns, includes }: Matches,
  isExpanded: boolean,
): HTMLTableRowElement {
  const tupleAt = (x: number): string | undefined => pageRun.columns[columns[x] ?? -1]?.tuple;
  const cells = columns.map((column, x) => {
    const { status, cause } = resultAt(row, column) ?? {};
    const mark = status && statusMark(status, cause !== undefined);
    const node = element('td', tupleAt(x) === tupleAt(x - 1) ? '' : 'first', mark);
    if (!includes(row, column)) node.classList.add('excluded');
    node.title = node.ariaLabel = `${columnNames[column]}: ${status ?? absenceIn(row)}`;
    return node;
  });
  const node = element('tr', programRowOf(row) ? 'inner' : '', drawName(row, isExpanded), ...cells);
  node.style.height = `${rowHeightOf(row)}px`;
  return node;
}
