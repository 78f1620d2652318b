import path from 'node:path';
import { percentOf, type CoverageSummary } from '../../model/coverage.ts';
import { answersInWords, totalsInWords } from '../coverage/words.ts';
import { COVERAGE_FILES, COVERAGE_FOLDER } from '../folder/names.ts';
import { printableLine, widest } from '../text.ts';
import type { View } from './blocks.ts';
import { colour } from './screen.ts';

function unreachedFiles({ mostUnreached }: CoverageSummary, { showPath }: View): string[] {
  if (mostUnreached.length === 0) return [];
  const rows = [
    ['ran nowhere', 'not compiled', ''],
    ...mostUnreached.map((one) => [`${one.nowhere}`, `${one.uncompiled}`, showPath(one.path)]),
  ];
  const widths = [0, 1].map((column) => widest(rows.map((row) => row[column] ?? '')));
  return rows.map((row) => row.map((cell, at) => cell.padStart(widths[at] ?? 0)).join('  '));
}

export function drawCoverage(summary: CoverageSummary | undefined, view: View): string {
  if (!summary) return '';
  const tuples = Object.entries(summary.linesByTuple);
  const page =
    view.page && path.join(path.dirname(view.page), COVERAGE_FOLDER, COVERAGE_FILES.page);
  const details = [
    answersInWords(summary),
    tuples.length > 1 && tuples.map(([name, share]) => `${name} ${percentOf(share)}`).join(', '),
    ...unreachedFiles(summary, view),
    page && `page: ${page}`,
  ];
  return [
    `${colour.bold('coverage:')} ${totalsInWords(summary)}`,
    ...details.flatMap((line) => (line ? printableLine(`  ${line}`.trimEnd()) : [])),
  ].join('\n');
}
