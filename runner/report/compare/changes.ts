import { groupBy } from '../../model/collections.ts';
import type { Report } from '../../model/report.ts';
import {
  isFailure,
  isPass,
  isProblem,
  keyOf,
  type FailureWay,
  type Result,
} from '../../model/result.ts';
import { failureWayOf, isWorseWay } from '../../model/way.ts';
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

export const isWorse = ({ kind }: Change): boolean =>
  kind === 'new-failure' || kind === 'changed-failure' || kind === 'vanished';

export interface ToolChange {
  role: string;
  before: string;
  after: string;
  suites: { tuple: string; variant: string }[];
}

/** Results of earlier releases have no `way`, and the message of an `xfail` is its reason. */
function roughWayOf(result: Result, mayBeExcused: boolean): FailureWay {
  if (!mayBeExcused) return failureWayOf(result, result.tests);
  const failing = result.tests?.filter(({ status }) => status === 'xfail' || isFailure(status));
  // The exit code of a program with tests inside may count their failures.
  const ending = failing?.length && result.exitCode !== null ? 'exit' : result.exitCode;
  return { how: result.signal ?? String(ending), tests: failing?.map(({ name }) => name) };
}

function failsWorse(before: Result, after: Result): boolean {
  if (before.way && after.way) return isWorseWay(before.way, after.way);
  const mayBeExcused = after.status === 'xfail';
  return isWorseWay(roughWayOf(before, mayBeExcused), roughWayOf(after, mayBeExcused));
}

/** Neither `xpass` nor `error` shows a fault in the code. */
const showsFault = ({ status }: Result): boolean =>
  status === 'xfail' || (isFailure(status) && status !== 'xpass');

function kindOf(before: Result | undefined, after: Result): ChangeKind {
  if (isProblem(after.status)) {
    if (!before || !isProblem(before.status)) return 'new-failure';
    if (before.status !== after.status)
      return showsFault(before) ? 'changed-failure' : 'new-failure';
    return showsFault(after) && failsWorse(before, after) ? 'changed-failure' : 'same-failure';
  }
  if (after.status === 'xfail' && before && showsFault(before) && failsWorse(before, after))
    return 'changed-failure';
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
