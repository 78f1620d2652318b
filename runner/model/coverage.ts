import { groupBy, unique } from './collections.ts';
import type { ResultKey } from './result.ts';
import { functionBodiesIn } from './text/c-bodies.ts';

export const COVERAGE_VERSION = 1;

/** How often each thing ran. Every key starts with the number of its line. */
export type CountsByPlace = Record<string, number>;

/** What one tuple, or several together, compiled of a file. */
export interface FileCounts {
  lines: CountsByPlace;
  /** A key is `LINE:COLUMN NAME`. */
  functions: CountsByPlace;
  /** A key is `LINE PLACE/WAY`, where the way is 0 for true and 1 for false. */
  branches: CountsByPlace;
}

export interface FileCoverage {
  /** It counts from the project root. */
  path: string;
  source: string;
  /** A tuple that compiled no line of the file is absent. */
  byTuple: Record<string, FileCounts>;
}

/** A run of a program that added nothing, since its counts could be wrong. */
export interface UncountedRun extends ResultKey {
  reason: string;
}

/** The content of `coverage/coverage.json`. */
export interface Coverage {
  version: typeof COVERAGE_VERSION;
  tuples: string[];
  /** Says why some tests did not run, other than that they are another shard's. */
  partial?: string;
  /** The `--coverage-min` of the run. */
  leastPercent?: number;
  uncounted: UncountedRun[];
  files: FileCoverage[];
}

export const ANSWERS = ['everywhere', 'somewhere', 'nowhere', 'uncompiled'] as const;

/** A line ran on every tuple that compiled it, on some, or on none; or else no tuple compiled it. */
export type LineAnswer = (typeof ANSWERS)[number];

export interface Ratio {
  ran: number;
  total: number;
}

export const MEASURES = ['lines', 'functions', 'branches'] as const;

export type Ratios = Record<(typeof MEASURES)[number], Ratio>;

/** What `results.json` says of coverage. */
export interface CoverageSummary extends Ratios {
  answers: Record<LineAnswer, number>;
  linesByTuple: Record<string, Ratio>;
  /** The files with the most lines that ran nowhere or were never compiled. */
  mostUnreached: { path: string; nowhere: number; uncompiled: number }[];
  /** How many runs added nothing, and the first of them. */
  uncounted: { count: number; examples: UncountedRun[] };
  /** Says why the figures are not those of the whole run. */
  partial?: string;
  /** Says how the run falls short of `--coverage-min`. */
  shortfall?: string;
}

const lineOfKey = (key: string): number => parseInt(key);

export const noCounts = (): FileCounts => ({ lines: {}, functions: {}, branches: {} });

export function addCount(counts: CountsByPlace, key: string | number, count: number): void {
  counts[key] = (counts[key] ?? 0) + count;
}

export function sumOfCounts(parts: FileCounts[]): FileCounts {
  const sum = noCounts();
  for (const part of parts)
    for (const measure of MEASURES)
      for (const [key, count] of Object.entries(part[measure])) addCount(sum[measure], key, count);
  return sum;
}

/** Gives the counts of one tuple, or without one those of all together. */
export function countsOn({ byTuple }: FileCoverage, tuple?: string): FileCounts {
  const sum = sumOfCounts(
    Object.entries(byTuple).flatMap(([name, counts]) => (name === (tuple ?? name) ? counts : [])),
  );
  // clang counts passing over a `case` as a branch, and Codecov would take that line for partly run.
  for (const key of Object.keys(sum.branches))
    if (sum.lines[lineOfKey(key)] === 0) sum.branches[key] = 0;
  return sum;
}

export interface CountedFunction {
  line: number;
  name: string;
  count: number;
}

/** C++ goes by the place alone, since a template has many names, and they differ between tuples. */
export function functionsIn({ functions }: FileCounts): CountedFunction[] {
  const byPlace = groupBy(Object.keys(functions).toSorted(), (key) => key.replace(/ _Z.*/s, ''));
  return Array.from(byPlace.values(), (keys) => ({
    line: lineOfKey(keys[0]),
    name: keys[0].slice(keys[0].indexOf(' ') + 1),
    count: keys.reduce((sum, key) => sum + (functions[key] ?? 0), 0),
  })).toSorted((a, b) => a.line - b.line);
}

/** Gives the counts of each line's branches, in an order that is the same in every run. */
export const branchesByLine = ({ branches }: FileCounts): Map<number, number[]> =>
  new Map(
    Array.from(groupBy(Object.keys(branches).toSorted(), lineOfKey), ([line, keys]) => [
      line,
      keys.map((key) => branches[key] ?? 0),
    ]),
  );

export const ratioOf = (counts: number[]): Ratio => ({
  ran: counts.filter((count) => count > 0).length,
  total: counts.length,
});

export const ratiosOf = (counts: FileCounts): Ratios => ({
  lines: ratioOf(Object.values(counts.lines)),
  functions: ratioOf(functionsIn(counts).map(({ count }) => count)),
  branches: ratioOf(Object.values(counts.branches)),
});

/** Gives the answer for each line of code, by its number. */
export function answersFor({ source, byTuple }: FileCoverage): Map<number, LineAnswer> {
  const tuples = Object.values(byTuple);
  const answers = new Map<number, LineAnswer>();
  for (const line of unique(tuples.flatMap(({ lines }) => Object.keys(lines)))) {
    const { ran, total } = ratioOf(tuples.flatMap(({ lines }) => lines[line] ?? []));
    answers.set(Number(line), ran === total ? 'everywhere' : ran > 0 ? 'somewhere' : 'nowhere');
  }
  // The compiler says nothing of a function that `#if` has left out, so the text must.
  for (const body of functionBodiesIn(source)) {
    const isCompiled = body.some(({ line }) => answers.has(line));
    for (const { line, isConditional } of body)
      if ((isConditional || !isCompiled) && !answers.has(line)) answers.set(line, 'uncompiled');
  }
  return answers;
}

export function tallyAnswers(answers: Iterable<LineAnswer>): Record<LineAnswer, number> {
  const tally = { everywhere: 0, somewhere: 0, nowhere: 0, uncompiled: 0 };
  for (const answer of answers) tally[answer]++;
  return tally;
}

/** Rounds down, so that only a whole share reads as 100%. */
export const percentOf = ({ ran, total }: Ratio): string =>
  total === 0 ? '-' : `${(Math.floor((1000 * ran) / total) / 10).toFixed(1)}%`;
