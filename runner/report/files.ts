import { rmSync } from 'node:fs';
import path from 'node:path';
import { reasonOf, writeAtomically } from '../host/files.ts';
import { UserError } from '../model/errors.ts';
import type { Reporter } from '../model/events.ts';
import { REPORT_VERSION, type Report, type RunInfo } from '../model/report.ts';
import { FILES } from './names.ts';
import { pageHtml } from './page/page.ts';
import { tableOf, type Table } from './table.ts';

const FIX = 'Choose another results folder with --out.';

/** A result a line: small, quick to write, and still fit for `grep` and `diff`. */
function reportJson({ results, version, complete, ...rest }: Report): string {
  const head = JSON.stringify({ version, complete, ...rest }, null, 2).slice(0, -2);
  const lines = results.map((result) => `\n    ${JSON.stringify(result)}`);
  return `${head},\n  "results": [${lines.join(',')}\n  ]\n}\n`;
}

/** Proves that the folder is writable, and leaves nothing in it that could pass for this run. */
export function claimFolder(out: string, info: RunInfo): void {
  const unfinished: Report = {
    ...info,
    version: REPORT_VERSION,
    complete: false,
    durationMs: 0,
    problems: ['the run is still going, or was killed before it wrote its results'],
    results: [],
  };
  try {
    // First, since on a full disk this makes room and the write below may fail.
    for (const name of [FILES.junit, FILES.page]) rmSync(path.join(out, name), { force: true });
  } catch (error) {
    throw new UserError(`cannot replace the reports in ${out}: ${reasonOf(error)}. ${FIX}`);
  }
  writeAtomically(path.join(out, FILES.json), reportJson(unfinished), FIX);
}

export async function writeReports(out: string, report: Report, table: Table): Promise<void> {
  writeAtomically(path.join(out, FILES.json), reportJson(report), FIX);
  // Loaded late: the JUnit builder is slow to start, and most commands never need it.
  const { junitXml } = await import('./junit.ts');
  writeAtomically(path.join(out, FILES.junit), junitXml(report, table), FIX);
  writeAtomically(path.join(out, FILES.page), pageHtml(report, table), FIX);
}

/** Writes `results.json`, `junit.xml` and `index.html` to `out`, and prints nothing. */
export function createFileReporter(out: string): Reporter {
  return async (event) => {
    if (event.type === 'run-started') claimFolder(out, event.info);
    if (event.type === 'run-finished') await writeReports(out, event.report, tableOf(event.report));
  };
}
