import path from 'node:path';
import type { Reporter } from '../model/events.ts';
import type { Report } from '../model/report.ts';
import { tableOf } from './content/table.ts';
import { REPORT_FILES } from './folder/names.ts';
import { claimFolder, loadJunit, writeReports } from './folder/write.ts';
import { tellGitHub, type GitHubOptions } from './github/github.ts';
import { Terminal, type TerminalOptions } from './terminal/terminal.ts';

export interface ReporterOptions extends TerminalOptions, GitHubOptions {
  /** The results folder, absolute. */
  out: string;
}

/** Feeds the terminal, the results folder and, in GitHub Actions, annotations and the summary. */
export function createReporter(options: ReporterOptions): Reporter {
  const { out } = options;
  const terminal = new Terminal(options);

  async function finish(report: Report): Promise<void> {
    const table = tableOf(report);
    const show = (shown: Report, page?: string): void => {
      tellGitHub(shown, table, options);
      terminal.finish(shown, table, page);
    };
    // The files come first: a pipe that nobody reads can hold up the terminal for good.
    try {
      await writeReports(out, report, table);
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
        // While the first case runs, rather than after the last.
        setImmediate(() => void loadJunit());
        return terminal.start(event.info, event.total);
      case 'case-started':
        return terminal.caseStarted(event.key);
      case 'case-finished':
        return terminal.caseFinished(event.result);
      case 'run-finished':
        return finish(event.report);
    }
  };
}
