import { groupBy, unique } from '../../model/collections.ts';
import {
  nothingRanProblems,
  REPORT_VERSION,
  type Report,
  type VariantInfo,
} from '../../model/report.ts';
import { isFailure, isUnresolved, keyOf, type Result } from '../../model/result.ts';
import { compareText, listSome } from '../../model/text/words.ts';
import { describePackageChange, packageChanges } from '../content/packages.ts';
import { suiteName } from '../content/table.ts';
import { plural } from '../text.ts';
import { checkShards, describePart, type MatrixJob, type MergeInput } from './shards.ts';

const SEPARATOR = ' | ';

/** Merges the inputs' variants. If shards used different versions of a tool, all are listed. */
function joinSuites(inputs: MergeInput[]): VariantInfo[] {
  const suites = inputs.flatMap(({ report }) => report.suites);
  const withFailures = new Set(
    inputs.flatMap(({ report }) => {
      const names = new Set(
        report.results.filter(({ status }) => isUnresolved(status)).map(suiteName),
      );
      return report.suites.filter((suite) => names.has(suiteName(suite)));
    }),
  );
  return [...groupBy(suites, suiteName).values()].map((alike) => {
    const roles = groupBy(
      alike.flatMap(({ tools }) => Object.entries(tools)),
      ([role]) => role,
    );
    const tools = [...roles].map(([role, entries]): [string, string] => [
      role,
      unique(entries.flatMap(([, version]) => version.split(SEPARATOR))).join(SEPARATOR),
    ]);
    // `--failed` reuses a variant's flags, so keep the flags of the runs that had failures.
    const failing = alike.filter((suite) => withFailures.has(suite));
    const isMixed =
      failing.some((suite) => suite.hasMixedFlags) ||
      unique(failing.map((suite) => JSON.stringify(suite.flags))).length > 1;
    const unused = alike.flatMap(({ unusedSources }) => (unusedSources ? [unusedSources] : []));
    return {
      ...(failing[0] ?? alike[0]),
      hasMixedFlags: isMixed || undefined,
      tools: Object.fromEntries(tools),
      // A shard that had no hosted test records none.
      packages: alike.find(({ packages }) => packages)?.packages,
      unusedSources: unused[0]?.filter((file) => unused.every((files) => files.includes(file))),
    };
  });
}

/** If two inputs hold the same result, the worse one is kept, and of two alike the owner's. */
function weightOf({ status, borrowed }: Result): number {
  const severity = [status === 'flaky', isFailure(status), status === 'error'].indexOf(true) + 1;
  return 2 * severity + (borrowed ? 0 : 1);
}

function joinResults(inputs: MergeInput[]): { results: Result[]; problems: string[] } {
  const byKey = new Map<string, { result: Result; input: MergeInput }>();
  const problems: string[] = [];
  for (const input of inputs) {
    const doubles = [];
    for (const result of input.report.results) {
      const earlier = byKey.get(keyOf(result));
      if (earlier && !earlier.result.borrowed && !result.borrowed) doubles.push(earlier);
      const isKept = earlier && weightOf(earlier.result) >= weightOf(result);
      const borrowed = (result.borrowed && (earlier?.result.borrowed ?? !earlier)) || undefined;
      byKey.set(keyOf(result), {
        result: { ...(isKept ? earlier.result : result), borrowed },
        input: isKept ? earlier.input : input,
      });
    }
    const [first] = doubles;
    if (!first) continue;
    const example = `${first.result.case} on ${suiteName(first.result)}`;
    problems.push(
      `${describePart(input)} has ${plural(doubles.length, 'doubled result')}: ${describePart(first.input)} also holds ${example}`,
    );
  }
  return { results: [...byKey.values()].map(({ result }) => result), problems };
}

/** Results of one tuple that come from different packages are not those of any one machine. */
function packageMixes(inputs: MergeInput[]): string[] {
  const sysroots = inputs.flatMap((input) =>
    input.report.suites.flatMap(({ tuple, packages }) =>
      packages ? { input, tuple, packages } : [],
    ),
  );
  const mixes = [...groupBy(sysroots, ({ tuple }) => tuple)].flatMap(
    ([tuple, [first, ...others]]) =>
      others.flatMap(({ input, packages }) => {
        const changes = packageChanges(first.packages, packages).map(describePackageChange);
        if (changes.length === 0) return [];
        return `${describePart(input)} had other packages on ${tuple} than ${describePart(first.input)} (${listSome(changes, 3)}). Run "kit-rt setup --upgrade" for both, and run them again.`;
      }),
  );
  return unique(mixes);
}

function ownProblems(input: MergeInput): string[] {
  const { complete, problems = [] } = input.report;
  if (complete) return problems.map((problem) => `${describePart(input)}: ${problem}`);
  return [
    `${describePart(input)} is incomplete: ${problems.join('; ') || 'its run did not finish'}`,
  ];
}

/** Merges several reports into one. `unreadable` holds the errors of folders that did not load. */
export function mergeReports(
  inputs: MergeInput[],
  jobs: MatrixJob[],
  unreadable: string[],
): Report {
  const { kept, problems: shardProblems } = checkShards(inputs, jobs);
  const reports = kept.map(({ report }) => report);
  const { results, problems: doubles } = joinResults(kept);
  const gaps = [...unreadable, ...shardProblems, ...doubles, ...packageMixes(kept)];
  if (inputs.length + gaps.length === 0) gaps.push('there were no results folders to merge');
  const problems = [...gaps, ...kept.flatMap(ownProblems)];
  const unchanged = reports.reduce((sum, report) => sum + (report.unchanged ?? 0), 0);
  const unusedExpected = unique(reports.flatMap((report) => report.unusedExpected ?? []));

  const suites = joinSuites(kept);
  const columns = new Map(suites.map((suite, column) => [suiteName(suite), column]));
  const columnOf = (result: Result): number => columns.get(suiteName(result)) ?? suites.length;
  results.sort((a, b) => compareText(a.case, b.case) || columnOf(a) - columnOf(b));

  const merged: Report = {
    // Carries over the fields that this release does not know.
    ...reports.reduceRight<object>((fields, report) => ({ ...fields, ...report }), {}),
    version: REPORT_VERSION,
    complete: gaps.length === 0 && reports.every((report) => report.complete),
    runner: unique(reports.map((report) => report.runner)).join(SEPARATOR),
    startedAt: reports.map((report) => report.startedAt).sort(compareText)[0] ?? '',
    // Shards run in parallel, so the run took as long as the slowest shard.
    durationMs: Math.max(0, ...reports.map((report) => report.durationMs)),
    suites,
    shard: undefined,
    earlier: undefined,
    mergedFrom: kept.map(({ name }) => name),
    unchanged: unchanged || undefined,
    unusedExpected: unusedExpected.length > 0 ? unusedExpected : undefined,
    results,
  };
  if (problems.length === 0) problems.push(...nothingRanProblems(merged));
  return { ...merged, problems: problems.length > 0 ? problems : undefined };
}
