// Finds words in what the page shows of a result. Each distinct text is searched once for a word,
// however many results share it, which keeps typing quick in a large run.
import { memo } from '../../../model/collections.ts';
import { LEGEND } from '../../content/counts.ts';
import type { PageResult, PageRow, PageSection } from '../../page/format.ts';
import { searchable, searchWords } from '../shared/dom.ts';
import { columnNames, pageRun, programRowOf, resultAt } from './run.ts';

export interface ResultSearch {
  /** Whether every word is in the cell's case, variant or details. */
  finds: (row: PageRow, column: number) => boolean;
  /** Whether the search is about this inner test, and not merely about its program or variant. */
  names: (test: PageRow) => boolean;
  /** Whether a word is in this inner test's name or message, and is not what describes its program. */
  singlesOut: (test: PageRow, column: number) => boolean;
  /** Whether the search is the row's whole name. */
  spells: (row: PageRow) => boolean;
}

function remembered<T extends object>(textOf: (item: T) => string): (item: T) => string {
  const texts = new Map<T, string>();
  return (item) => memo(texts, item, () => searchable(textOf(item)));
}

const nameText = remembered(({ name }: PageRow) => name);
const sectionText = remembered(({ title, text }: PageSection) => `${title}\n${text}`);
const statusText = ({ status }: PageResult): string => `${status} ${LEGEND[status].words}`;
const resultText = remembered(
  (result: PageResult) => `${statusText(result)}\n${result.message ?? ''}`,
);
const messageText = remembered(({ message = '' }: PageResult) => message);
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

function isSingledOutBy(word: string, test: PageRow, column: number): boolean {
  const program = programRowOf(test) ?? test;
  const [own, whole] = [resultAt(test, column), resultAt(program, column)];
  if (!nameText(test).includes(word) && !(own && messageText(own).includes(word))) return false;
  const ofProgram = [nameText(program), columnTexts[column], whole && statusText(whole)];
  return !ofProgram.some((text) => text?.includes(word));
}

export function searchFor(search: string): ResultSearch {
  const words = searchWords(search);
  const finders = words.map((word) => finderOf(word, words));
  const phrase = words.join(' ');
  return {
    singlesOut: (test, column) => words.some((word) => isSingledOutBy(word, test, column)),
    spells: (row) => phrase !== '' && nameText(row) === phrase,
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
