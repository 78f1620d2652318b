// What the coverage page's script is given, and the words that it shares with the other reports.
import type { LineAnswer, Ratio, Ratios } from '../../model/coverage.ts';

export const ANSWER_WORDS: Record<LineAnswer, string> = {
  everywhere: 'ran on every tuple that compiled it',
  somewhere: 'ran on some tuples',
  nowhere: 'compiled, and ran nowhere',
  uncompiled: 'no tuple compiled it',
};

/** `counts` has an item for each tuple, which is null if that did not compile the line. */
export type PageLine = [
  line: number,
  answer: LineAnswer,
  counts: (number | null)[],
  branches?: [ran: number, total: number],
];

export interface PageFile extends Ratios {
  path: string;
  source: string;
  answers: Record<LineAnswer, number>;
  linesByTuple: Ratio[];
  marked: PageLine[];
}

export interface CoveragePageData {
  tuples: string[];
  files: PageFile[];
}
