// Finds words in what the page shows of a result. Each distinct text is searched once for a word,
// however many results share it, which keeps typing quick in a large run.
import { memo } from '../../../model/collections.ts';
import { LEGEND } from '../../content/counts.ts';
import type { PageResult, PageRow, PageSection } from '../../page/format.ts';
import { searchable, searchWords } from '../shared/dom.ts';
import { columnNames, pageRun, programRowOf } from './run.ts';

export interface ResultSearch {
  /** Whether every word is in the cell's case, variant or details. */
  finds: (row: PageRow, column: number) => boolean;
  /** Whether the search is about this inner test, and not merely about its program or variant. */
  names: (test: PageRow) => boolean;
}

function remembered<T extends object>(textOf: (item: T) => string): (item: T) => string {
  const texts = new Map<T, string>();
  return (item) => memo(texts, item, () => searchable(textOf(item)));
}

const nameText = remembered(({ name }: PageRow) => name);
const sectionText = remembered(({ title, text }: PageSection) => `${title}\n${text}`);
const resultText = remembered(
  ({ status, message = '' }: PageResult) => `${status} ${LEGEND[status].words}\n${message}`,
);
const columnTexts = columnNames.map(searchable);

function isSearched({ kind }: PageSection, words: string[]): boolean {
  // Otherwise the name of a tuple would find the failures of every other tuple.
  if (kind === 'passes') return words.includes('passes');
  // Commands repeat flags such as `--timeout`, which say nothing of the result.
  return kind !== 'rerun' && kind !== 'commands';
}

/** Makes a test of the item at an index, which remembers its answers. */
function testOnce<T>(items: T[], test: (item: T) => boolean): (index: number) => boolean {
  const [UNTESTED, NO, YES] = [0, 1, 2];
  const answers = new Uint8Array(items.length);
  return (index) => {
    if (answers[index] === UNTESTED) answers[index] = test(items[index] as T) ? YES : NO;
    return answers[index] === YES;
  };
}

function finderOf(word: string, words: string[]): ResultSearch['finds'] {
  const inSection = testOnce(
    pageRun.sections,
    (section) => isSearched(section, words) && sectionText(section).includes(word),
  );
  const inResult = testOnce(
    pageRun.results,
    (result) => resultText(result).includes(word) || (result.sections ?? []).some(inSection),
  );
  const inColumn = columnTexts.map((text) => text.includes(word));
  // The cells of a row are asked about one after another.
  let lastRow: PageRow | undefined;
  let isInNames = false;
  return (row, column) => {
    if (row !== lastRow) {
      lastRow = row;
      isInNames = nameText(row).includes(word) || nameText(programRowOf(row) ?? row).includes(word);
    }
    return isInNames || inColumn[column] || inResult(row.results[column] ?? -1);
  };
}

export function searchFor(search: string): ResultSearch {
  const words = searchWords(search);
  const finders = words.map((word) => finderOf(word, words));
  return {
    finds: (row, column) => finders.every((finds) => finds(row, column)),
    names: (test) =>
      words.some(
        (word) =>
          nameText(test).includes(word) ||
          test.results.some((index) => {
            const result = pageRun.results[index];
            return result?.message !== undefined && resultText(result).includes(word);
          }),
      ),
  };
}
