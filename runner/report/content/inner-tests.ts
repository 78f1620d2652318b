import { groupBy } from '../../model/collections.ts';
import type { VariantInfo } from '../../model/report.ts';
import { isFailure, type InnerTest, type Result } from '../../model/result.ts';
import { plural } from '../text.ts';
import { countWords, tally } from './counts.ts';
import { patternOf } from './pattern.ts';
import { needsAttention, type Row } from './table.ts';

/** Sums up the tests inside a program, such as `54 tests` or `3 tests: 2 passed, 1 skipped`. */
export function innerCountsOf({ tests = [], unlistedTests = 0 }: Result): string | undefined {
  const total = tests.length + unlistedTests;
  if (total === 0) return undefined;
  if (tests.every(({ status }) => status === 'pass')) return plural(total, 'test');
  const unlisted = unlistedTests > 0 ? [`${unlistedTests} not listed`] : [];
  return `${plural(total, 'test')}: ${[...tally(tests).map(countWords), ...unlisted].join(', ')}`;
}

/** The inner tests that count against a program. One that did not fail as a whole has none. */
export const failedTestsOf = ({ status, tests = [] }: Result): InnerTest[] =>
  isFailure(status) ? tests.filter((test) => isFailure(test.status)) : [];

/** Describes an inner test as a result of its own, so that whatever draws results can draw it. */
export const innerResultOf = (program: Result, test: InnerTest): Result => ({
  case: test.name,
  tuple: program.tuple,
  variant: program.variant,
  status: test.status,
  message: test.message,
  durationMs: test.durationMs ?? 0,
  exitCode: null,
  signal: null,
  location: test.location ?? null,
  threads: [],
  file: program.file,
  rerun: needsAttention(test) ? program.rerun : undefined,
});

const tellsSomething = (tests: Pick<InnerTest, 'status'>[]): boolean =>
  tests.some((test) => needsAttention(test) || test.status !== tests[0]?.status);

/** Whether an inner test went wrong somewhere, or its status differs between variants. */
export const isNotable = ({ results }: Row): boolean => tellsSomething(results);

function rowsInside(
  row: Row,
  suites: VariantInfo[],
  isWanted: (tests: InnerTest[]) => boolean,
): Row[] {
  const entries = row.cells.flatMap((program, column) =>
    program?.tests ? program.tests.map((test) => ({ program, column, test })) : [],
  );
  const rows = [...groupBy(entries, ({ test }) => test.name)].flatMap(([name, own]): Row[] => {
    // A build system that runs each inner test by itself gives the result that test's name.
    if (name === row.case || !isWanted(own.map(({ test }) => test))) return [];
    const cells = row.cells.map((): Result | undefined => undefined);
    for (const { program, column, test } of own) cells[column] = innerResultOf(program, test);
    const results = cells.filter((cell) => cell !== undefined);
    // Where a program ran and did not report the test, nothing can be said of a pattern.
    const isKnown = row.cells.every(
      (program, column) => cells[column] || !program || program.status === 'skip',
    );
    return [
      { case: name, cells, results, pattern: isKnown ? patternOf(suites, cells) : undefined },
    ];
  });
  const isWrong = ({ results }: Row): number => Number(results.some(needsAttention));
  return rows.toSorted((a, b) => isWrong(b) - isWrong(a));
}

/**
 * Makes a row for each of a program's tests, starting with those that went wrong. A cell is
 * undefined where the test was not reported.
 */
export const everyInnerRowOf = (row: Row, suites: VariantInfo[]): Row[] =>
  rowsInside(row, suites, () => true);

/** Like `everyInnerRowOf`, but makes only the notable rows. */
export const innerRowsOf = (row: Row, suites: VariantInfo[]): Row[] =>
  rowsInside(row, suites, tellsSomething);
