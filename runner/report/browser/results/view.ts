// What the reader has chosen to see, and how that is written in an address.
import { STATUSES, type Status } from '../../../model/result.ts';
import type { PageRow } from '../../page/format.ts';
import { fragmentOf } from '../shared/address.ts';
import { columnNames, pageRun, programRowOf } from './run.ts';

/** An empty filter lets everything through. */
export interface ResultFilters {
  search: string;
  tuple: string;
  variant: string;
  statuses: Status[];
  /** The id of a cause. */
  cause: string;
}

export interface ResultsView extends ResultFilters {
  /** The names of the cases that show all of their inner tests. */
  expanded: string[];
  /** The result that the reader opened. Without one, the page opens the first that matches. */
  chosen: { row: PageRow; column?: number } | undefined;
}

export const NO_FILTERS: ResultFilters = {
  search: '',
  tuple: '',
  variant: '',
  statuses: [],
  cause: '',
};

export const hasFilters = ({ search, tuple, variant, statuses, cause }: ResultFilters): boolean =>
  Boolean(search.trim() || tuple || variant || statuses.length > 0 || cause);

export function fragmentOfView(view: ResultsView): string {
  const { row, column = -1 } = view.chosen ?? {};
  const program = row && programRowOf(row);
  return fragmentOf([
    ['case', (program ?? row)?.name],
    ['test', program && row.name],
    ['on', columnNames[column]],
    ['search', view.search],
    ['tuple', view.tuple],
    ['variant', view.variant],
    ...view.statuses.map((status): [string, string] => ['status', status]),
    ['cause', view.cause],
    ...view.expanded.map((name): [string, string] => ['expand', name]),
  ]);
}

/**
 * Reads an address. It may come from another run, so `unknown` lists what it names that this run
 * lacks, and the view leaves those things out.
 */
export function viewOfAddress(address: URLSearchParams): { view: ResultsView; unknown: string[] } {
  const unknown: string[] = [];
  function find<T>(
    name: string | null,
    items: readonly T[],
    nameOf: (item: T) => string,
    noun: string,
  ): T | undefined {
    if (!name) return undefined;
    const found = items.find((item) => nameOf(item) === name);
    if (found === undefined) unknown.push(`${noun} "${name}"`);
    return found;
  }
  const lookUp = <T>(
    key: string,
    items: T[],
    nameOf: (item: T) => string,
    noun = key,
  ): T | undefined => find(address.get(key), items, nameOf, noun);
  const { rows, columns, causes } = pageRun;
  const program = lookUp('case', rows, ({ name }) => name);
  const row = program && (lookUp('test', program.tests ?? [], ({ name }) => name) ?? program);
  const column = lookUp('on', [...columns.keys()], (at) => columnNames[at] ?? '', 'variant');
  const statuses = address.getAll('status').map((name) => find(name, STATUSES, String, 'status'));
  const view = {
    search: address.get('search') ?? '',
    tuple: lookUp('tuple', columns, ({ tuple }) => tuple)?.tuple ?? '',
    variant: lookUp('variant', columns, ({ variant }) => variant)?.variant ?? '',
    statuses: STATUSES.filter((status) => statuses.includes(status)),
    cause: lookUp('cause', causes, ({ id }) => id)?.id ?? '',
    expanded: address.getAll('expand'),
    chosen: row && { row, column },
  };
  return { view, unknown };
}
