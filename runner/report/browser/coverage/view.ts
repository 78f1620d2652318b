// What the reader has chosen to see of the coverage, and how that is written in an address.
import { fragmentOf } from '../shared/address.ts';

export interface CoverageView {
  search: string;
  /** The heading by which the files are sorted, or an empty text for the usual one. */
  sort: string;
  /** The file that is open, or an empty text for the list. */
  file: string;
  line: number;
  /** The tuple whose counts the source shows, or an empty text for all. */
  tuple: string;
}

export const fragmentOfCoverageView = (view: CoverageView): string =>
  fragmentOf([
    ['file', view.file],
    ['line', view.line > 0 ? String(view.line) : ''],
    ['tuple', view.tuple],
    ['search', view.search],
    ['sort', view.sort],
  ]);

export const coverageViewOf = (address: URLSearchParams): CoverageView => ({
  search: address.get('search') ?? '',
  sort: address.get('sort') ?? '',
  file: address.get('file') ?? '',
  line: Number(address.get('line')) || 0,
  tuple: address.get('tuple') ?? '',
});
