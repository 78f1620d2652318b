import { groupBy } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import type { Result } from '../../model/result.ts';
import { contextOf, describePlaces } from './places.ts';
import { needsAttention, type Table } from './table.ts';

/** One way in which one case went wrong, on however many suites. */
export interface Failure {
  /** The first of them, which stands for all. */
  result: Result;
  /** Where else it happens, and where it does not. */
  context: string[];
}

function symptomOf({ status, message, location, diff, threads }: Result): string {
  const top = threads[0]?.frames.find((frame) => frame.file !== null);
  // The line that a hung case was on when its time ran out is chance.
  const place = status === 'timeout' ? [] : [location, top?.line];
  return JSON.stringify([status, message, diff, top?.function, place]);
}

const outputOf = ({ stdout, stderr, diagnostics }: Result): string =>
  JSON.stringify([stdout, stderr, diagnostics]);

/** Frames with no source are a library's, and differ between tuples as a matter of course. */
const callsOf = ({ threads }: Result): string =>
  JSON.stringify(
    threads.map(({ frames }) => frames.flatMap((frame) => (frame.file ? frame.function : []))),
  );

function sameOn(result: Result, alike: Result[], suites: VariantInfo[]): string {
  const differences = Object.entries({ output: outputOf, stacks: callsOf })
    .filter(([, partOf]) => alike.some((other) => partOf(other) !== partOf(result)))
    .map(([name]) => name);
  const but = differences.length > 0 ? `, with other ${differences.join(' and ')}` : '';
  return `the same on ${describePlaces([result, ...alike], suites)}${but}`;
}

/** The run's problems and flaky results, with the like ones of each case taken together. */
export function failuresOf({ suites, rows }: Table): Failure[] {
  return rows.flatMap((row) => {
    const groups = [...groupBy(row.results.filter(needsAttention), symptomOf).values()];
    return groups.map(([result, ...alike]) => {
      const same = alike.length > 0 ? [sameOn(result, alike, suites)] : [];
      const isWholeRow = alike.length + 1 === row.results.length;
      return { result, context: isWholeRow ? same : [...same, ...contextOf(result, row, suites)] };
    });
  });
}
