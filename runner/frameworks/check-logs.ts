// Check writes a log to the file that a variable names. That lists every test, however little the
// program prints and wherever that goes.
import { rmSync } from 'node:fs';
import type { Launch } from '../platforms/executor.ts';
import { parseCheck, parseCheckTap } from './check-output.ts';
import { guestFileIn, readOutputFile } from './guest-files.ts';
import { outputLines } from './lines.ts';
import type { PrintedReport } from './printed-reports.ts';

/** A program may name a file of its own for one kind of log, so there are two. The better is first. */
const LOGS = [
  {
    variable: 'CK_LOG_FILE_NAME',
    prefix: '.check-log',
    parse: (lines: Iterable<string>) => parseCheck(lines, 'log'),
  },
  { variable: 'CK_TAP_LOG_FILE_NAME', prefix: '.check-tap', parse: parseCheckTap },
];

export const CHECK_LOG_VARIABLES = LOGS.map(({ variable }) => variable);

export const checkLogEnv = (folder: string): Launch['env'] =>
  LOGS.map(({ variable, prefix }) => [variable, guestFileIn(folder, 0, prefix)]);

/** Reads the log of a process. Its files are removed, for the sake of the next attempt. */
export function takeCheckLog(folder: string, pid: number): PrintedReport | undefined {
  let report: PrintedReport | undefined;
  for (const { prefix, parse } of LOGS)
    for (const file of [pid, 0].map((one) => guestFileIn(folder, one, prefix))) {
      const output = report ? undefined : readOutputFile(file);
      if (output) report = parse(outputLines(output));
      rmSync(file, { force: true });
    }
  return report;
}
