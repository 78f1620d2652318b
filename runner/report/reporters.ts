import path from 'node:path';
import type { Coverage } from '../model/coverage.ts';
import type { Reporter } from '../model/events.ts';
import type { Report } from '../model/report.ts';
import { tableOf } from './content/table.ts';
import { REPORT_FILES } from './folder/names.ts';
import { claimFolder, loadJunit, writeReports, type FolderOptions } from './folder/write.ts';
import { tellGitHub, type GitHubOptions } from './github/github.ts';
import { Terminal, type TerminalOptions } from './terminal/terminal.ts';

export type ReporterOptions = TerminalOptions & GitHubOptions & FolderOptions;

/**
 * Creates the reporter that prints to the terminal and writes the results folder. In GitHub Actions
 * it also writes annotations and the step summary.
 */
export function createReporter(options: ReporterOptions): Reporter {
  const { out } = options;
  const terminal = new Terminal(options);

  async function finish(report: Report, coverage?: Coverage): Promise<void> {
    const table = tableOf(report);
    const show = (shown: Report, page?: string): void => {
      tellGitHub(shown, table, options);
      terminal.finish(shown, table, page);
    };
    // Write the files first, because printing to a pipe that nobody reads can block for ever.
    try {
      await writeReports(options, report, table, coverage);
    } catch (error) {
      const problems = [...(report.problems ?? []), 'the reports could not be written'];
      show({ ...report, problems });
      throw error;
    }
    show(report, path.join(out, REPORT_FILES.page));
  }

  return (event) => {
    switch (event.type) {
      case 'run-started':
        claimFolder(out, event.info);
        // Load the JUnit writer while the first case runs, rather than after the last.
        setImmediate(() => void loadJunit());
        return terminal.start(event.info, event.total);
      case 'case-started':
        return terminal.caseStarted(event.key);
      case 'case-finished':
        return terminal.caseFinished(event.result);
      case 'run-finished':
        return finish(event.report, event.coverage);
    }
  };
}
