// A file's text, with the answer for each line.
import type { LineAnswer } from '../../../model/coverage.ts';
import { ANSWER_WORDS, type PageFile, type PageLine } from '../../coverage/format.ts';
import { element } from '../shared/dom.ts';
import { fragmentOfCoverageView, type CoverageView } from './view.ts';

export interface ShownLine {
  answer: LineAnswer;
  count: number | undefined;
  /** What the colour alone does not say. */
  note: string;
}

function tuplesNote([, answer, counts]: PageLine, tuples: string[]): string {
  const named = (isWanted: (count: number | null) => boolean): string =>
    tuples.filter((_, index) => isWanted(counts[index] ?? null)).join(', ');
  if (answer === 'uncompiled') return '';
  if (answer === 'somewhere') return `ran only on ${named((count) => Boolean(count))}`;
  return counts.includes(null) ? `compiled only for ${named((count) => count !== null)}` : '';
}

function onAllTuples(line: PageLine, tuples: string[]): ShownLine {
  const [, answer, counts, [ran, total] = [0, 0]] = line;
  const count = counts.reduce<number>((sum, one) => sum + (one ?? 0), 0);
  const branches = count > 0 && ran < total ? `${ran} of ${total} branches` : '';
  return {
    answer,
    count: answer === 'uncompiled' ? undefined : count,
    note: [tuplesNote(line, tuples), branches].filter(Boolean).join('; '),
  };
}

function onOneTuple([, , counts]: PageLine, index: number): ShownLine {
  const count = counts[index] ?? undefined;
  const answer = count === undefined ? 'uncompiled' : count > 0 ? 'everywhere' : 'nowhere';
  return { answer, count, note: '' };
}

export function shownLinesOf(
  file: PageFile,
  tuples: string[],
  tuple: string,
): Map<number, ShownLine> {
  const index = tuples.indexOf(tuple);
  return new Map(
    file.marked.map((line) => [
      line[0],
      index < 0 ? onAllTuples(line, tuples) : onOneTuple(line, index),
    ]),
  );
}

/** Gives the first line of each stretch that did not run everywhere. */
export function gapsIn(lines: Map<number, ShownLine>): number[] {
  const all = [...lines];
  return all.flatMap(([number, { answer }], at) =>
    answer === 'everywhere' || answer === all[at - 1]?.[1].answer ? [] : number,
  );
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export function sourceTable(
  { source }: PageFile,
  lines: Map<number, ShownLine>,
  view: CoverageView,
): HTMLElement {
  const body = element('tbody', '');
  let noteAbove = '';
  for (const [index, text] of source.replace(/\n$/, '').split('\n').entries()) {
    const { answer, count, note = '' } = lines.get(index + 1) ?? {};
    const link = element('a', '', String(index + 1));
    link.href = fragmentOfCoverageView({ ...view, line: index + 1 });
    // The arrow keys move among the lines, so that Tab can leave a long file.
    link.tabIndex = -1;
    const counted = element('td', 'count', count !== undefined && compact.format(count));
    const isNews = note !== '' && note !== noteAbove;
    const code = element('td', 'code', element('code', '', text), isNews && element('i', '', note));
    const row = element('tr', '', element('th', '', link), counted, code);
    if (answer) {
      row.dataset['answer'] = answer;
      const words = view.tuple ? '' : ANSWER_WORDS[answer];
      row.title = [words, note, count !== undefined && `count ${count}`].filter(Boolean).join('; ');
    }
    if (answer || text.trim()) noteAbove = note;
    body.append(row);
  }
  return element('table', 'source', body);
}
