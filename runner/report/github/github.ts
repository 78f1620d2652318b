import { appendFileSync } from 'node:fs';
import { realFolderOf, reasonOf } from '../../host/files/files.ts';
import type { Report } from '../../model/report.ts';
import { failuresOf } from '../content/failures.ts';
import type { Table } from '../content/table.ts';
import { print } from '../terminal/screen.ts';
import { printableLine } from '../text.ts';
import { annotations } from './annotations.ts';
import { stepSummary } from './summary.ts';

export interface GitHubOptions {
  root: string;
  /** Whether the results come from other CI jobs, which have already annotated their failures. */
  isReplay?: boolean;
}

/** Prints annotations and writes the step summary. Outside GitHub Actions it does nothing. */
export function tellGitHub(report: Report, table: Table, { root, isReplay }: GitHubOptions): void {
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE, GITHUB_STEP_SUMMARY } = process.env;
  if (!GITHUB_ACTIONS || GITHUB_ACTIONS === 'false') return;
  const failures = failuresOf(table);
  const folders = { root, checkout: realFolderOf(GITHUB_WORKSPACE || '.') };
  for (const command of annotations(report, isReplay ? [] : failures, folders)) print(command);
  if (!GITHUB_STEP_SUMMARY) return;
  const summary = stepSummary(report, table, failures);
  try {
    appendFileSync(GITHUB_STEP_SUMMARY, summary);
  } catch (error) {
    // The verdict and the reports do not depend on the summary, so this is only a warning.
    print(
      printableLine(`cannot write the step summary ${GITHUB_STEP_SUMMARY}: ${reasonOf(error)}`),
    );
  }
}
