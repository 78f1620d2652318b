import { groupBy, unique, type Group } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import { isFailure, isProblem, keyOf, type Result } from '../../model/result.ts';
import { listSome } from '../../model/text/words.ts';
import { plural } from '../text.ts';
import { causeKeyOf } from './causes.ts';
import { failedTestsOf } from './inner-tests.ts';
import { contextOf, describePlaces } from './places.ts';
import { needsExplaining, suiteName, type Row, type Table } from './table.ts';

/** One thing that went wrong, covering every case and variant on which it went wrong that way. */
export interface Failure {
  /** The first of the matching results, which is shown for all of them. */
  result: Result;
  /** Lines that say where else the failure happens, and where it does not. */
  context: string[];
}

/** A failure with all of the results that it stands for. */
export interface Cause extends Failure {
  results: Result[];
  cases: string[];
  /** What the variants that fail have in common, if that is the same for all of the cases. */
  pattern: string | undefined;
  /** The failure as each of the cases has it. */
  byCase: Failure[];
}

/** The results of one case that share a symptom. */
interface CaseFailure extends Failure {
  row: Row;
  results: Group<Result>;
}

const MAX_NAMED_CASES = 5;

function symptomOf(result: Result): string {
  const { status, message, location, diff, threads } = result;
  const inner = failedTestsOf(result).map((test) => [
    test.name,
    test.status === 'fail' && test.location,
  ]);
  const top = threads[0]?.frames.find((frame) => frame.file !== null);
  // The line that a hung case was on when it timed out is a matter of chance, so ignore it.
  const place = status === 'timeout' ? [] : [location, top?.line];
  // The same fault has another address on each tuple.
  const said = status === 'crash' ? message.replace(/\b0x[\da-f]+/g, '') : message;
  return JSON.stringify([status, said, diff, top?.function, place, inner]);
}

const outputOf = ({ stdout, stderr, diagnostics }: Result): string =>
  JSON.stringify([stdout, stderr, diagnostics]);

/** Ignores frames with no source, which belong to libraries and normally differ between tuples. */
const callsOf = ({ threads }: Result): string =>
  JSON.stringify(
    threads.map(({ frames }) => frames.flatMap((frame) => (frame.file ? frame.function : []))),
  );

const messageIn = ({ message }: Result): string => message;

/** Warns of what the shown result does not stand for, such as `, with other output`. */
function differencesAmong(shown: Result, results: Result[]): string {
  const differences = Object.entries({ messages: messageIn, output: outputOf, stacks: callsOf })
    .filter(([, partOf]) => {
      const part = partOf(shown);
      return results.some((other) => partOf(other) !== part);
    })
    .map(([name]) => name);
  return differences.length > 0 ? `, with other ${differences.join(' and ')}` : '';
}

function failuresOfCase(row: Row, suites: VariantInfo[]): CaseFailure[] {
  return [...groupBy(row.results.filter(needsExplaining), symptomOf).values()].map((results) => {
    const [result] = results;
    const same =
      results.length > 1
        ? [`the same on ${describePlaces(results, suites)}${differencesAmong(result, results)}`]
        : [];
    const isWholeRow = results.length === row.results.length;
    const context = isWholeRow ? same : [...same, ...contextOf(result, row, suites)];
    return { result, context, row, results };
  });
}

function causeOf(byCase: Group<CaseFailure>, suites: VariantInfo[]): Cause {
  const [{ result, row, context }] = byCase;
  const results = byCase.flatMap((one) => one.results);
  const cases = unique(byCase.map((one) => one.row.case));
  const hasPattern = isFailure(result.status) && result.status !== 'xpass';
  const isShared = byCase.every((one) => one.row.pattern === row.pattern);
  const pattern = hasPattern && isShared ? row.pattern : undefined;
  const cause = { result, results, cases, pattern, byCase };
  if (cases.length === 1) return { ...cause, context };

  const failing = new Set(results.map(suiteName));
  const places = describePlaces(
    suites.filter((suite) => failing.has(suiteName(suite))),
    suites,
  );
  const lines = [
    `the same in ${cases.length} cases (${plural(results.length, 'result')}) on ${places}${differencesAmong(result, results)}`,
    `also ${listSome(cases.slice(1), MAX_NAMED_CASES)}`,
  ];
  return { ...cause, context: pattern ? [...lines, pattern] : lines };
}

/**
 * Groups the run's problems, flaky results and hints by cause, for every reporter. Problems come first,
 * and among them the causes that break the most cases, then the most results.
 */
export function failuresOf({ suites, rows }: Table): Cause[] {
  const byKey = groupBy(
    rows.flatMap((row) => failuresOfCase(row, suites)),
    ({ result }) => causeKeyOf(result) ?? keyOf(result),
  );
  const causes = [...byKey.values()].flatMap((group) =>
    // Within one case, each symptom is worth a look of its own.
    group.every(({ row }) => row === group[0].row)
      ? group.map((one) => causeOf([one], suites))
      : causeOf(group, suites),
  );
  const weightOf = ({ result, cases }: Cause): number =>
    isProblem(result.status) ? cases.length : 0;
  return causes.sort((a, b) => weightOf(b) - weightOf(a) || b.results.length - a.results.length);
}
