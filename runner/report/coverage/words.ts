// What the terminal, the pages and GitHub's summary say of coverage.
import { MEASURES, percentOf, type CoverageSummary, type Ratio } from '../../model/coverage.ts';
import { suiteName } from '../content/table.ts';
import { plural } from '../text.ts';

const describeShare = (share: Ratio): string =>
  `${percentOf(share)} (${share.ran} of ${share.total})`;

export const totalsInWords = (summary: CoverageSummary): string =>
  MEASURES.map((measure) => `${measure} ${describeShare(summary[measure])}`).join(', ');

export const answersInWords = ({ answers }: CoverageSummary): string =>
  `${plural(answers.everywhere, 'line')} ran wherever compiled, ${answers.somewhere} on some tuples, ${answers.nowhere} nowhere; no tuple compiled ${answers.uncompiled}`;

/** Says what the figures lack. */
export function coverageCaveatsOf({ partial, uncounted }: CoverageSummary): string[] {
  const examples = uncounted.examples.map(
    (run) => `${run.case} on ${suiteName(run)} (${run.reason})`,
  );
  const more = uncounted.count > examples.length ? ', ...' : '';
  return [
    ...(partial ? [`coverage is partial: ${partial}`] : []),
    ...(uncounted.count > 0
      ? [
          `${plural(uncounted.count, 'run')} added nothing to coverage: ${examples.join(', ')}${more}`,
        ]
      : []),
  ];
}
