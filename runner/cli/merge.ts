import { readdirSync } from 'node:fs';
import path from 'node:path';
import { isFile, isFolder, reasonOf, statOf } from '../host/files.ts';
import { UserError } from '../model/errors.ts';
import { exitStatusOf } from '../model/report.ts';
import { loadReport, parseMatrix } from '../report/load.ts';
import { mergeReports, type Part } from '../report/merge.ts';
import { FILES } from '../report/names.ts';
import { createReporter } from '../report/reporters.ts';

export interface MergeOptions {
  out: string;
  /** The JSON that `kit-rt matrix` printed. */
  expect?: string;
}

function isSameFile(a: string, b: string): boolean {
  const [first, second] = [statOf(a), statOf(b)];
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev;
}

const holdsResults = (folder: string): boolean => isFile(path.join(folder, FILES.json));

function subfolders(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => path.join(folder, name));
  } catch (error) {
    throw new UserError(`cannot read ${folder}: ${reasonOf(error)}`);
  }
}

/** The results folders that one argument stands for: itself, those directly under it, or both. */
function sourcesOf(argument: string, out: string): string[] {
  const inner = isFolder(argument) ? subfolders(argument).filter(holdsResults) : [];
  const isOut = (source: string): boolean =>
    isSameFile(source, out) || isSameFile(source, path.join(out, FILES.json));
  // What an earlier merge wrote among the shards is not one of them.
  const found = [...(holdsResults(argument) ? [argument] : []), ...inner].filter(
    (each) => !isOut(each),
  );
  if (found.length > 0) return found;
  const target = path.join(out, FILES.json);
  if (isFile(target) && (isOut(argument) || inner.length > 0)) {
    throw new UserError(
      `the merge would overwrite its own input, ${target}. Choose another folder with --out.`,
    );
  }
  return [argument];
}

/** Joins results folders into `out`, and returns the status that one whole run would have had. */
export async function merge(folders: string[], options: MergeOptions): Promise<number> {
  const jobs = options.expect === undefined ? [] : parseMatrix(options.expect);
  const parts: Part[] = [];
  const unreadable: string[] = [];
  for (const name of folders.flatMap((folder) => sourcesOf(folder, options.out))) {
    try {
      parts.push({ name, report: loadReport(name) });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      unreadable.push(error.message);
    }
  }
  const report = mergeReports(parts, jobs, unreadable);
  const reporter = createReporter({
    out: path.resolve(options.out),
    root: process.cwd(),
    isReplay: true,
  });
  const { runner, startedAt, suites } = report;
  await reporter({
    type: 'run-started',
    info: { runner, startedAt, suites },
    total: report.results.length,
  });
  await reporter({ type: 'run-finished', report });
  return exitStatusOf(report);
}
