// What the reader has chosen to see of a profile, and how that is written in an address.
import { fragmentOf } from '../shared/address.ts';
import type { TreeShape } from './call-tree.ts';

export interface ProfileView extends TreeShape {
  search: string;
  /** The function that was chosen in the table, or an empty text. */
  chosen: string;
  sort: 'self' | 'total';
  /** The functions that lead from the root to the bar that fills the graph's width. */
  zoom: string[];
}

export const fragmentOfProfileView = (view: ProfileView): string =>
  fragmentOf([
    ['search', view.search],
    ['function', view.chosen],
    ['sort', view.sort === 'total' ? 'total' : ''],
    ['graph', view.isBottomUp ? 'bottom-up' : ''],
    ['recursion', view.isFolded ? '' : 'unfolded'],
    ...view.zoom.map((name): [string, string] => ['zoom', name]),
  ]);

export const profileViewOf = (address: URLSearchParams): ProfileView => ({
  search: address.get('search') ?? '',
  chosen: address.get('function') ?? '',
  sort: address.get('sort') === 'total' ? 'total' : 'self',
  isBottomUp: address.get('graph') === 'bottom-up',
  isFolded: address.get('recursion') !== 'unfolded',
  zoom: address.getAll('zoom'),
});
