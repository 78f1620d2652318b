import { groupBy } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import type { Result } from '../../model/result.ts';
import { failedTestsOf } from './inner-tests.ts';
import { contextOf, describePlaces } from './places.ts';
import { needsAttention, type Table } from './table.ts';

/** One way in which a case went wrong, covering every variant on which it went wrong that way. */
export interface Failure {
  /** The first of the matching results, which is shown for all of them. */
  result: Result;
  /** Lines that say where else the failure happens, and where it does not. */
  context: string[];
}

function symptomOf(result: Result): string {
  const { status, message, location, diff, threads } = result;
  const inner = failedTestsOf(result).map((test) => [
    test.name,
    test.status === 'fail' && test.location,
  ]);
  const top = threads[0]?.frames.find((frame) => frame.file !== null);
  // The line that a hung case was on when it timed out is a matter of chance, so ignore it.
  const place = status === 'timeout' ? [] : [location, top?.line];
  return JSON.stringify([status, message, diff, top?.function, place, inner]);
}

const outputOf = ({ stdout, stderr, diagnostics }: Result): string =>
  JSON.stringify([stdout, stderr, diagnostics]);

/** Ignores frames with no source, which belong to libraries and normally differ between tuples. */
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

/** Lists the run's problems and flaky results, grouping those of a case that share a symptom. */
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
