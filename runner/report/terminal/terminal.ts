import path from 'node:path';
import type { Report, RunInfo } from '../../model/report.ts';
import type { Result, ResultKey } from '../../model/result.ts';
import { needsAttention, suiteName, type Table } from '../content/table.ts';
import { widest } from '../text.ts';
import { drawBlocks, resultLine, type View } from './blocks.ts';
import { drawCoverage } from './coverage.ts';
import { drawGrid } from './grid.ts';
import { Heartbeat } from './heartbeat.ts';
import { Progress } from './progress.ts';
import { isLive, print, screenWidth, shortestPathTo } from './screen.ts';
import { eraseSteps } from './steps.ts';
import { skipReasons, summaryLines } from './summary.ts';
import { Tally } from './tally.ts';

export interface TerminalOptions {
  /** The absolute path of the folder that paths in results are relative to. */
  root: string;
  verbose?: boolean;
  quiet?: boolean;
}

/** Shows a run on standard output, as plain lines in a pipe or as live progress on a terminal. */
export class Terminal {
  readonly #options: TerminalOptions;
  #tally = new Tally(0);
  #progress: Progress | undefined;
  #heartbeat: Heartbeat | undefined;
  readonly #unprinted: string[] = [];
  #suiteWidth = 0;
  #hasLines = false;
  #hasSkipLines = false;

  constructor(options: TerminalOptions) {
    this.#options = options;
  }

  start(info: RunInfo, total: number): void {
    this.#suiteWidth = widest(info.suites.map(suiteName));
    this.#hasLines = this.#hasSkipLines = false;
    this.#stop();
    this.#tally = new Tally(total);
    this.#progress = isLive() ? new Progress(this.#tally) : undefined;
    this.#heartbeat = isLive() ? undefined : new Heartbeat(this.#tally);
  }

  caseStarted(key: ResultKey): void {
    this.#tally.start(key);
  }

  caseFinished(result: Result): void {
    const { quiet, verbose } = this.#options;
    this.#tally.finish(result);
    if (quiet || (this.#progress && !verbose && !needsAttention(result))) return;
    const line = resultLine(result, this.#suiteWidth);
    if (this.#progress) this.#progress.print(line);
    else if (this.#unprinted.push(line) === 1) process.nextTick(() => this.#printLines());
    this.#heartbeat?.noteLine();
    this.#hasLines = true;
    this.#hasSkipLines ||= result.status === 'skip';
  }

  /** Results often come many at once, and each write wakes whoever reads them. */
  #printLines(): void {
    if (this.#unprinted.length === 0) return;
    eraseSteps();
    print(this.#unprinted.splice(0).join('\n'));
  }

  #stop(): void {
    this.#printLines();
    this.#progress?.stop();
    this.#heartbeat?.stop();
  }

  /** `page` is the absolute path of `index.html`, unless it could not be written. */
  finish(report: Report, table: Table, page: string | undefined): void {
    this.#stop();
    const { root, verbose = false } = this.#options;
    const view: View = {
      showPath: (file) => shortestPathTo(path.resolve(root, file)),
      page: page && shortestPathTo(page),
      verbose,
    };
    const skips = this.#hasSkipLines ? [] : skipReasons(report.results);
    const parts = [
      ...drawBlocks(table, view),
      drawGrid(table, screenWidth()),
      drawCoverage(report.coverage, view),
      [...skips, ...summaryLines(report, view)].join('\n'),
    ];
    print((this.#hasLines ? '\n' : '') + parts.filter(Boolean).join('\n\n'));
  }
}
