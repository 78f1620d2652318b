import { readdirSync } from 'node:fs';
import path from 'node:path';
import { likelyReportSettings } from '../../config/open-config.ts';
import { isFile, isFolder, isSameFile, tryTo } from '../../host/files/files.ts';
import { messageOf, unlessThrown, UserError, withErrorPrefix } from '../../model/errors.ts';
import { exitStatusOf } from '../../model/report.ts';
import { parsePercent } from '../../model/text/units.ts';
import { loadReport, parseMatrix } from '../../report/folder/load.ts';
import { REPORT_FILES } from '../../report/folder/names.ts';
import { withdrawReports } from '../../report/folder/write.ts';
import { withJoinedCoverage } from '../../report/merge/coverage.ts';
import { mergeReports } from '../../report/merge/merge.ts';
import type { MergeInput } from '../../report/merge/shards.ts';
import { createReporter } from '../../report/reporters.ts';
import { agreeAcrossRuns } from '../../run/agree/across-runs.ts';
import type { Flags } from '../flags.ts';

export interface MergeOptions {
  out: string;
  /** The JSON that `kit-rt matrix` printed. */
  expect?: string;
  junitLocations?: boolean;
  agree?: boolean;
  coverageMin?: string;
}

const holdsResults = (folder: string): boolean => isFile(path.join(folder, REPORT_FILES.json));

const isMerged = (file: string): boolean => 'mergedFrom' in loadReport(file);

const subfolders = (folder: string): string[] =>
  tryTo(`read ${folder}`, () => readdirSync(folder).sort()).map((name) => path.join(folder, name));

/** Expands an argument into results folders: itself, its direct subfolders, or both. */
function sourcesOf(argument: string, out: string): string[] {
  const target = path.join(out, REPORT_FILES.json);
  const isOut = (source: string): boolean => isSameFile(source, out) || isSameFile(source, target);
  const inner = isFolder(argument) ? subfolders(argument).filter(holdsResults) : [];
  const found = isFile(argument) || holdsResults(argument) ? [argument, ...inner] : inner;
  if (found.length === 0) return [argument];
  const others = found.filter((source) => !isOut(source));
  if (others.length === found.length) return found;
  // The output of an earlier merge may lie among the shards. It is no input, and may be replaced.
  if (others.length > 0 && isMerged(target)) return others;
  throw new UserError(
    `the merge would overwrite its own input, ${target}. Choose another folder with --out.`,
  );
}

/** Joins results folders into `out`, and returns the status that one whole run would have had. */
export async function merge(folders: string[], options: MergeOptions): Promise<number> {
  const names = folders.flatMap((folder) => sourcesOf(folder, options.out));
  withdrawReports(path.resolve(options.out));
  const jobs = options.expect === undefined ? [] : parseMatrix(options.expect);
  const { coverageMin } = options;
  const leastPercent =
    coverageMin === undefined
      ? undefined
      : withErrorPrefix('--coverage-min', () => parsePercent(coverageMin));
  const inputs: MergeInput[] = [];
  const unreadable: string[] = [];
  for (const name of names) {
    try {
      inputs.push({ name, report: loadReport(name) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      unreadable.push(error.message);
    }
  }
  const joined = mergeReports(inputs, jobs, unreadable);
  const kept = inputs.filter(({ name }) => joined.mergedFrom?.includes(name));
  const wantsAgreement = options.agree || kept.some((input) => input.report.agreement);
  const configured = likelyReportSettings(options);
  const hasCoverage = kept.some((input) => input.report.coverage);
  const agreed = wantsAgreement ? agreeAcrossRuns(joined, kept) : joined;
  const { report, coverage } = withJoinedCoverage(
    agreed,
    kept,
    leastPercent ?? (hasCoverage ? configured.coverageMin : undefined),
  );
  const reporter = createReporter({
    ...configured,
    out: path.resolve(options.out),
    isReplay: true,
  });
  const { runner, startedAt, suites, mergedFrom } = report;
  const info = { runner, startedAt, suites, mergedFrom };
  await reporter({ type: 'run-started', info, total: report.results.length });
  await reporter({ type: 'run-finished', report, coverage });
  return exitStatusOf(report);
}

/**
 * Withdraws an earlier merge's reports after a usage error. Other results are left alone, since
 * they may have been meant as input.
 */
export function withdrawMergedReports(error: unknown, flags: Flags): void {
  const out = path.resolve(flags.out ?? 'results');
  // The error that stopped the merge is the one to show.
  unlessThrown(() => isMerged(out) && withdrawReports(out, messageOf(error)));
}
