import type { Result } from '../model/result.ts';
import { groupBy } from './collections.ts';
import { contextOf, placesOf } from './places.ts';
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
  return JSON.stringify([status, message, location, diff, top?.function, top?.line]);
}

const hasOtherOutput = (a: Result, b: Result): boolean =>
  a.stdout !== b.stdout || a.stderr !== b.stderr || a.diagnostics !== b.diagnostics;

/** The run's problems and flaky results, with the like ones of each case taken together. */
export function failuresOf({ suites, rows }: Table): Failure[] {
  return rows.flatMap((row) =>
    [...groupBy(row.results.filter(needsAttention), symptomOf).values()].map(
      ([result, ...alike]) => {
        const context = contextOf(result, row, suites);
        if (alike.length === 0) return { result, context };
        const but = alike.some((other) => hasOtherOutput(result, other))
          ? ', with other output'
          : '';
        return { result, context: [`the same on ${placesOf(alike, suites)}${but}`, ...context] };
      },
    ),
  );
}
