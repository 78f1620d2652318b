import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { isFile, linkStatOf, readText, tryTo, writeAtomically } from '../../host/files/files.ts';
import { VERSION } from '../../host/package.ts';
import type { Coverage } from '../../model/coverage.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { Reporter } from '../../model/events.ts';
import { REPORT_VERSION, type Report, type RunInfo } from '../../model/report.ts';
import { tableOf, type Table } from '../content/table.ts';
import { withdrawCoverage, writeCoverage } from '../coverage/folder.ts';
import { locatorFor } from '../junit/locations.ts';
import { pageHtml } from '../page/page.ts';
import { failuresLeftBy, unresolvedIn, type Narrowing } from './earlier.ts';
import { REPORT_FILES } from './names.ts';
import {
  refuseUsersFiles,
  REPORT_RECOGNIZERS,
  UsersFileInTheWay,
  usersFilesIn,
} from './own-files.ts';

type ReportName = keyof typeof REPORT_RECOGNIZERS;

const FIX = 'Choose another results folder with --out.';

/** Writes one result per line, which is small and quick, and still suits `grep` and `diff`. */
function* reportJson({ results, version, complete, ...rest }: Report): Generator<string> {
  yield `${JSON.stringify({ version, complete, ...rest }, null, 2).slice(0, -2)},\n  "results": [`;
  for (const [index, result] of results.entries()) {
    yield `${index > 0 ? ',' : ''}\n    ${JSON.stringify(result)}`;
  }
  yield '\n  ]\n}\n';
}

/** Converts the pieces to bytes one by one, so that a large report is never held as one string. */
function write(out: string, name: ReportName, pieces: Iterable<string>): void {
  // A user's file may have appeared during the run.
  refuseUsersFiles(out, { [name]: REPORT_RECOGNIZERS[name] });
  const bytes = Buffer.concat(Array.from(pieces, (piece) => Buffer.from(piece)));
  writeAtomically(path.join(out, name), bytes, FIX);
}

const UNFINISHED = 'the run is still going, or was killed before it wrote its results';

/**
 * Replaces the reports in `out` with an unfinished `results.json`. This proves that the folder is
 * writable, and leaves no old report that could be mistaken for this run's. The old failures are
 * kept for `--failed`.
 */
export function claimFolder(
  out: string,
  info: RunInfo & Partial<Report>,
  problem = UNFINISHED,
  { earlier } = keptIn(out),
): void {
  const json = path.join(out, REPORT_FILES.json);
  // Even a run that a user's file stops must withdraw the reports that are kit-rt's own.
  const usersFiles = usersFilesIn(out, REPORT_RECOGNIZERS);
  // Remove these first. On a full disk that makes room, and the write below may still fail.
  for (const file of [REPORT_FILES.junit, REPORT_FILES.page].map((name) => path.join(out, name)))
    if (!usersFiles.includes(file))
      tryTo(`replace the reports in ${out}`, () => rmSync(file, { force: true }), FIX);
  tryTo(`replace the coverage in ${out}`, () => withdrawCoverage(out), FIX);
  const refusal = usersFiles.length > 0 ? new UsersFileInTheWay(usersFiles) : undefined;
  if (refusal && (usersFiles.includes(json) || !isFile(json))) throw refusal;
  const unfinished = { complete: false, durationMs: 0, problems: [problem], results: [] };
  try {
    write(
      out,
      REPORT_FILES.json,
      reportJson({ ...info, earlier, version: REPORT_VERSION, ...unfinished }),
    );
  } catch (error) {
    if (isFile(json)) rmSync(json);
    throw error;
  }
  if (refusal) throw refusal;
}

/**
 * Replaces the last run's reports, if there are any, before a new run is planned. They then cannot
 * be mistaken for the new run's if it stops early.
 */
export function withdrawReports(out: string, problem?: string): void {
  if (Object.values(REPORT_FILES).some((name) => linkStatOf(path.join(out, name))))
    markUnfinished(out, problem);
}

/**
 * Like `withdrawReports`, but writes an unfinished report even if the folder has none yet, so that
 * `merge` notices the run.
 */
export function markUnfinished(out: string, problem?: string): void {
  const info = { runner: VERSION, startedAt: new Date().toISOString(), suites: [] };
  const kept = keptIn(out);
  claimFolder(out, { ...info, ...kept }, problem, kept);
}

function keptIn(out: string): Pick<Report, 'earlier' | 'mergedFrom'> {
  const file = path.join(out, REPORT_FILES.json);
  // A damaged file has nothing to keep.
  const old = isFile(file) ? unlessThrown(() => JSON.parse(readText(file)) as Report) : undefined;
  const failures = old && unlessThrown(() => unresolvedIn(old));
  if (!failures) return {};
  return {
    earlier: failures.results.length > 0 ? failures : undefined,
    mergedFrom: old.mergedFrom,
  };
}

/** Loads the JUnit writer on demand, since it is slow to load and most commands never need it. */
export const loadJunit = (): Promise<typeof import('../junit/junit.ts')> =>
  import('../junit/junit.ts');

export type FolderOptions = Pick<Settings, 'out' | 'root' | 'junitLocations'> & Narrowing;

export async function writeReports(
  options: FolderOptions,
  report: Report,
  table: Table,
  coverage?: Coverage,
): Promise<void> {
  const { out, root, junitLocations } = options;
  const earlier = failuresLeftBy(report, keptIn(out).earlier, options);
  write(out, REPORT_FILES.json, reportJson({ ...report, earlier }));
  const { junitXml } = await loadJunit();
  write(out, REPORT_FILES.junit, [
    junitXml(report, table, junitLocations ? locatorFor(root) : undefined),
  ]);
  write(out, REPORT_FILES.page, pageHtml(report, table));
  if (coverage) writeCoverage(out, report, coverage);
}

/** Writes `results.json`, `junit.xml` and `index.html` to `out`, and prints nothing. */
export function createFileReporter(options: FolderOptions): Reporter {
  return async (event) => {
    if (event.type === 'run-started') claimFolder(options.out, event.info);
    if (event.type === 'run-finished')
      await writeReports(options, event.report, tableOf(event.report), event.coverage);
  };
}
