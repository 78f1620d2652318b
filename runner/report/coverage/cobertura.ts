import path from 'node:path';
import { groupBy } from '../../model/collections.ts';
import { totalsOf } from '../../model/coverage-summary.ts';
import {
  branchesByLine,
  countsOn,
  functionsIn,
  ratioOf,
  ratiosOf,
  type Coverage,
  type FileCoverage,
  type Ratio,
  type Ratios,
} from '../../model/coverage.ts';
import type { RunInfo } from '../../model/report.ts';
import { escapeHtml } from '../text.ts';

const rateOf = ({ ran, total }: Ratio): number => (total === 0 ? 1 : ran / total);

const ratesOf = ({ lines, branches }: Ratios): string =>
  `line-rate="${rateOf(lines)}" branch-rate="${rateOf(branches)}" complexity="0"`;

function lineElement(line: number, count: number, ways: number[] = []): string {
  const { ran, total } = ratioOf(ways);
  const percent = Math.floor((100 * ran) / total);
  const branching =
    total > 0 ? `"true" condition-coverage="${percent}% (${ran}/${total})"` : '"false"';
  return `<line number="${line}" hits="${count}" branch=${branching}/>\n`;
}

function classElement(file: FileCoverage): string {
  const counts = countsOn(file);
  const branches = branchesByLine(counts);
  const methods = functionsIn(counts).map(
    ({ name, line, count }) =>
      `<method name="${escapeHtml(name)}" signature="" line-rate="${Math.min(1, count)}" branch-rate="1" complexity="0"><lines><line number="${line}" hits="${count}" branch="false"/></lines></method>\n`,
  );
  const lines = Object.entries(counts.lines).map(([line, count]) =>
    lineElement(Number(line), count, branches.get(Number(line))),
  );
  const name = escapeHtml(file.path);
  return `<class name="${name}" filename="${name}" ${ratesOf(ratiosOf(counts))}>
<methods>\n${methods.join('')}</methods>
<lines>\n${lines.join('')}</lines>
</class>\n`;
}

/** Yields the coverage of all tuples together. A folder is a package, and a file a class. */
export function* coberturaXml(
  coverage: Coverage,
  { runner, startedAt }: RunInfo,
): Generator<string> {
  const files = coverage.files.filter(({ byTuple }) => Object.keys(byTuple).length > 0);
  const totals = totalsOf({ files });
  const { lines, branches } = totals;
  const seconds = Math.floor(Date.parse(startedAt) / 1000) || 0;
  yield `<?xml version="1.0" encoding="UTF-8"?>
<coverage version="kit-rt ${escapeHtml(runner)}" timestamp="${seconds}" ${ratesOf(totals)} lines-covered="${lines.ran}" lines-valid="${lines.total}" branches-covered="${branches.ran}" branches-valid="${branches.total}">
<sources><source>.</source></sources>
<packages>\n`;
  for (const [folder, own] of groupBy(files, (file) => path.dirname(file.path))) {
    yield `<package name="${escapeHtml(folder)}" ${ratesOf(totalsOf({ files: own }))}><classes>\n`;
    for (const file of own) yield classElement(file);
    yield '</classes></package>\n';
  }
  yield '</packages>\n</coverage>\n';
}
