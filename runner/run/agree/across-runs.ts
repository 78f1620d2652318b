import { groupBy } from '../../model/collections.ts';
import type { Report } from '../../model/report.ts';
import { OutputStore } from './outputs.ts';
import { settlerOf } from './settle.ts';

/**
 * Judges `--agree` again over the results of all the runs that were merged. A run whose outputs are
 * missing is a problem, since the rest could agree only for lack of them.
 */
export function agreeAcrossRuns(merged: Report, runs: { name: string; report: Report }[]): Report {
  const gaps = runs.flatMap(({ name, report: { agreement } }) => {
    if (!agreement)
      return `${name} ran without --agree, so its output cannot be compared. Run it again with --agree.`;
    return agreement.isPartial && runs.length > 1
      ? `${name} left programs out, so --agree cannot compare them. Run it again without --changed, --failed and --watch.`
      : [];
  });
  const records = runs.flatMap(({ report }) => report.agreement ?? []);
  const outputs = new OutputStore(records);
  const complete = merged.complete && gaps.length === 0;
  const problems = [...(merged.problems ?? []), ...gaps];
  return {
    ...merged,
    complete,
    problems: problems.length > 0 ? problems : undefined,
    agreement: {
      outputs: outputs.toRecord(),
      isPartial: records.some(({ isPartial }) => isPartial) || undefined,
    },
    results: [...groupBy(merged.results, (result) => result.case).values()].flatMap((results) =>
      results.map(settlerOf(results, outputs, !complete)),
    ),
  };
}
