import { groupBy } from '../../model/collections.ts';
import type { Report } from '../../model/report.ts';
import { isPass, isProblem, keyOf, type Result } from '../../model/result.ts';
import { suiteName } from '../content/table.ts';

export type ChangeKind =
  | 'new-failure'
  | 'vanished'
  | 'fixed'
  | 'silenced'
  | 'changed-failure'
  | 'same-failure'
  | 'added'
  | 'same';

/** How one result changed between runs. `result` is the new one, or the old one if it vanished. */
export interface Change {
  kind: ChangeKind;
  result: Result;
  before?: Result;
}

export interface ToolChange {
  role: string;
  before: string;
  after: string;
  suites: { tuple: string; variant: string }[];
}

function kindOf(before: Result | undefined, after: Result): ChangeKind {
  if (isProblem(after.status)) {
    if (!before || !isProblem(before.status)) return 'new-failure';
    // Neither `xpass` nor `error` shows a fault in the code, so a failure after them is new.
    const wasBlameless = before.status === 'xpass' || before.status === 'error';
    if (before.status !== after.status) return wasBlameless ? 'new-failure' : 'changed-failure';
    return before.message === after.message ? 'same-failure' : 'changed-failure';
  }
  if (!before) return 'added';
  if (isPass(after.status)) {
    return isProblem(before.status) || before.status === 'xfail' ? 'fixed' : 'same';
  }
  const counted = isPass(before.status) || isProblem(before.status);
  return counted ? 'silenced' : 'same';
}

export function changesBetween(old: Report, now: Report): Change[] {
  const earlier = new Map(old.results.map((result) => [keyOf(result), result]));
  // A cancelled result has no verdict, so it counts as vanished.
  const judged = now.results.filter((result) => result.status !== 'cancelled');
  const present = new Set(judged.map(keyOf));
  return [
    ...judged.map((result) => {
      const before = earlier.get(keyOf(result));
      return { kind: kindOf(before, result), result, before };
    }),
    ...old.results
      .filter((result) => !present.has(keyOf(result)))
      .map((result): Change => ({ kind: 'vanished', result })),
  ];
}

/** Lists the tools whose versions differ between two runs, on the variants that both have. */
export function toolChanges(old: Report, now: Report): ToolChange[] {
  const earlier = new Map(old.suites.map((suite) => [suiteName(suite), suite.tools]));
  const changes = now.suites.flatMap((suite) =>
    // A tool that only one run lists was simply not needed by the other, so it is not a change.
    Object.entries(suite.tools).flatMap(([role, after]) => {
      const before = new Map(Object.entries(earlier.get(suiteName(suite)) ?? {})).get(role);
      return before === undefined || before === after ? [] : { role, before, after, suite };
    }),
  );
  const alike = groupBy(changes, ({ role, before, after }) =>
    JSON.stringify([role, before, after]),
  );
  return [...alike.values()].map((group) => ({
    ...group[0],
    suites: group.map(({ suite }) => suite),
  }));
}
