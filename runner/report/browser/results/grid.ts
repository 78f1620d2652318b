// The grid of results. Only the rows in and near its window exist, so its size hardly affects speed.
import type { PageRow } from '../../page/format.ts';
import { partOfPage } from '../shared/dom.ts';
import { drawGridHead } from './grid-head.ts';
import { drawGridRow, rowHeightOf } from './grid-row.ts';
import type { Matches } from './matches.ts';
import type { GridCell } from './run.ts';

/** About this many cells are drawn beyond each edge of the window. */
const SPARE_CELLS = 300;

export interface GridActions {
  /** The column is undefined after a click on the row's name. */
  open: (row: PageRow, column: number | undefined) => void;
  toggleTests: (row: PageRow) => void;
}

export class ResultGrid {
  readonly #scroller = partOfPage('#scroller', HTMLElement);
  readonly #table = partOfPage('#grid', HTMLTableElement);
  readonly #body = partOfPage('#grid tbody', HTMLTableSectionElement);
  /** The rows that exist, by their index among the matching rows. */
  readonly #drawn = new Map<number, HTMLTableRowElement>();
  #matches: Matches | undefined;
  #expanded: string[] = [];
  /** How far down each row starts, followed by the height of them all. */
  #tops = [0];
  #selected: { y: number; x: number } | undefined;

  constructor(actions: GridActions) {
    this.#scroller.addEventListener('scroll', () => this.#drawWindow());
    new ResizeObserver(() => this.#fit()).observe(this.#scroller);
    this.#body.addEventListener('click', ({ target }) => {
      if (!(target instanceof Element)) return;
      const [y = -1] = [...this.#drawn].find(([, node]) => node.contains(target)) ?? [];
      const row = this.#matches?.rows[y];
      const x = (target.closest('td')?.cellIndex ?? 0) - 1;
      if (row && target.matches('.expand')) actions.toggleTests(row);
      else if (row) actions.open(row, this.#matches?.columns[x]);
    });
  }

  holds(target: EventTarget | null): boolean {
    return target instanceof Node && this.#scroller.contains(target);
  }

  show(matches: Matches, expanded: string[]): void {
    this.#matches = matches;
    this.#expanded = expanded;
    this.#selected = undefined;
    let top = 0;
    this.#tops = [0, ...matches.rows.map((row) => (top += rowHeightOf(row)))];
    this.#table.ariaRowCount = String(matches.rows.length + 2);
    this.#removeRows(() => true);
    // The body keeps its height meanwhile, or the browser would scroll back to the top.
    this.#leaveRoom(0, 0);
    this.#fit();
  }

  /** Marks a cell as the open one, and scrolls the grid, but never the page, to it. */
  select({ row, column }: GridCell): void {
    const { rows = [], columns = [] } = this.#matches ?? {};
    this.#selectedNode()?.removeAttribute('tabindex');
    this.#selectedNode()?.removeAttribute('aria-selected');
    const y = rows.indexOf(row);
    this.#selected = { y, x: columns.indexOf(column) };
    const scroller = this.#scroller;
    const [top = 0, bottom = 0] = this.#tops.slice(y, y + 2);
    const height = scroller.clientHeight - (this.#table.tHead?.offsetHeight ?? 0);
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, bottom - height));
    this.#drawWindow();
    const node = this.#selectedNode();
    if (!node) return;
    // The names stay in place as the grid scrolls sideways, and must not cover the cell.
    const left = node.offsetLeft - (this.#drawn.get(y)?.cells[0]?.offsetWidth ?? 0);
    const leastLeft = node.offsetLeft + node.offsetWidth - scroller.clientWidth;
    scroller.scrollLeft = Math.min(left, Math.max(scroller.scrollLeft, leastLeft));
  }

  focus(): void {
    this.#selectedNode()?.focus({ preventScroll: true });
  }

  #selectedNode(): HTMLTableCellElement | undefined {
    return this.#selected && this.#drawn.get(this.#selected.y)?.cells[this.#selected.x + 1];
  }

  #fit(): void {
    if (this.#matches) drawGridHead(this.#table, this.#matches.columns, this.#scroller.clientWidth);
    this.#drawWindow();
  }

  #removeRows(isUnwanted: (y: number) => boolean): void {
    for (const [y, node] of this.#drawn) {
      if (!isUnwanted(y)) continue;
      // The keys must go on working after the focused cell has scrolled away.
      if (node.contains(document.activeElement)) this.#scroller.focus({ preventScroll: true });
      node.remove();
      this.#drawn.delete(y);
    }
  }

  /** Puts empty space in place of the rows before `start`, and of those from `end` on. */
  #leaveRoom(start: number, end: number): void {
    const below = (this.#tops.at(-1) ?? 0) - (this.#tops[end] ?? 0);
    this.#body.style.setProperty('--above', `${this.#tops[start] ?? 0}px`);
    this.#body.style.setProperty('--below', `${below}px`);
  }

  #drawWindow(): void {
    const matches = this.#matches;
    if (!matches) return;
    const { rows, columns } = matches;
    const { scrollTop, clientHeight } = this.#scroller;
    const rowAt = (offset: number): number => {
      const next = this.#tops.findIndex((top) => top > offset);
      return next < 0 ? rows.length : next;
    };
    const spare = Math.ceil(SPARE_CELLS / Math.max(4, columns.length));
    const start = Math.max(0, rowAt(scrollTop) - spare);
    const end = Math.min(rows.length, rowAt(scrollTop + clientHeight) + spare);
    this.#removeRows((y) => y < start || y >= end);
    let previous: HTMLTableRowElement | undefined;
    for (const [offset, row] of rows.slice(start, end).entries()) {
      let node = this.#drawn.get(start + offset);
      if (!node) {
        node = drawGridRow(row, matches, this.#expanded.includes(row.name));
        node.ariaRowIndex = String(start + offset + 3);
        this.#drawn.set(start + offset, node);
        if (previous) previous.after(node);
        else this.#body.prepend(node);
      }
      previous = node;
    }
    this.#leaveRoom(start, end);
    const selected = this.#selectedNode();
    selected?.setAttribute('tabindex', '0');
    selected?.setAttribute('aria-selected', 'true');
    this.#scroller.tabIndex = selected ? -1 : 0;
  }
}
