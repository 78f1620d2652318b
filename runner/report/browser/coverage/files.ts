// The table of files.
import { percentOf, type Ratio } from '../../../model/coverage.ts';
import type { CoveragePageData, PageFile } from '../../coverage/format.ts';
import { button, element, searchable, searchWords } from '../shared/dom.ts';
import { fragmentOfCoverageView, type CoverageView } from './view.ts';

interface FileColumn {
  name: string;
  /** Files are sorted by this, the lowest first. */
  rankOf: (file: PageFile) => number;
  cellOf: (file: PageFile) => HTMLElement;
}

const USUAL_SORT = 'Ran nowhere';
export const MOST_ROWS = 2000;

function shareCell(share: Ratio, hasBar: boolean): HTMLElement {
  const cell = element('td', hasBar ? 'bar' : '', percentOf(share));
  cell.title = `${share.ran} of ${share.total}`;
  if (share.total > 0) cell.style.setProperty('--share', `${(100 * share.ran) / share.total}%`);
  else cell.className = 'quiet';
  return cell;
}

const shareColumn = (name: string, shareIn: (file: PageFile) => Ratio | undefined): FileColumn => {
  const shareOf = (file: PageFile): Ratio => shareIn(file) ?? { ran: 0, total: 0 };
  return {
    name,
    // A file that was not compiled has no share, and comes last.
    rankOf: (file) => (shareOf(file).total > 0 ? shareOf(file).ran / shareOf(file).total : 2),
    cellOf: (file) => shareCell(shareOf(file), name === 'Lines'),
  };
};

const countColumn = (name: string, answer: keyof PageFile['answers']): FileColumn => ({
  name,
  rankOf: ({ answers }) => -answers[answer],
  cellOf({ answers }) {
    const cell = element('td', answers[answer] > 0 ? '' : 'quiet', String(answers[answer]));
    if (answers[answer] > 0) cell.dataset['answer'] = answer;
    return cell;
  },
});

const columnsFor = (tuples: string[]): FileColumn[] => [
  shareColumn('Lines', ({ lines }) => lines),
  countColumn(USUAL_SORT, 'nowhere'),
  countColumn('Not compiled', 'uncompiled'),
  countColumn('On some', 'somewhere'),
  shareColumn('Functions', ({ functions }) => functions),
  shareColumn('Branches', ({ branches }) => branches),
  ...tuples.map((name, index) => shareColumn(name, ({ linesByTuple }) => linesByTuple[index])),
];

export function filesMatching({ files }: CoveragePageData, search: string): PageFile[] {
  const words = searchWords(search);
  return files.filter(({ path }) => words.every((word) => searchable(path).includes(word)));
}

export function fileTable(
  data: CoveragePageData,
  view: CoverageView,
  onSort: (sort: string) => void,
): HTMLElement {
  const columns = columnsFor(data.tuples);
  const names = ['File', ...columns.map(({ name }) => name)];
  const sort = names.includes(view.sort) ? view.sort : USUAL_SORT;
  const rankOf = columns.find(({ name }) => name === sort)?.rankOf ?? ((): number => 0);
  const headings = names.map((name) => {
    const sorter = button('', () => onSort(name === USUAL_SORT ? '' : name), name);
    sorter.value = name;
    const heading = element('th', '', sorter);
    if (name === sort) heading.ariaSort = 'other';
    return heading;
  });
  const rows = filesMatching(data, view.search)
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .slice(0, MOST_ROWS)
    .map((file) => {
      const link = element('a', '', file.path);
      link.href = fragmentOfCoverageView({ ...view, file: file.path, line: 0 });
      return element('tr', '', element('th', '', link), ...columns.map((one) => one.cellOf(file)));
    });
  const head = element('thead', '', element('tr', '', ...headings));
  return element('table', 'files', head, element('tbody', '', ...rows));
}
