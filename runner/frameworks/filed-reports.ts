// A program's report may go to a file instead of the test's output, and is then read from there.
import path from 'node:path';
import { NO_TESTS, type FrameworkReport } from '../model/framework-report.ts';
import type { Protocol } from '../model/protocol.ts';
import { hasOtherCatch2Totals, parseCatch2Console } from './catch2-console.ts';
import { catch2OutputFiles } from './catch2-questions.ts';
import { readOutputFile, type FrameworkRun } from './framework-runs.ts';
import { parseGoogleTest } from './gtest.ts';
import { uncolouredLines } from './lines.ts';
import { parseUnity } from './unity.ts';

function parseCatch2(output: Buffer): FrameworkReport | undefined {
  const { tests = [], totals } = parseCatch2Console(uncolouredLines(output)) ?? {};
  if (totals) return { tests, total: totals.total, failed: totals.failed };
  return hasOtherCatch2Totals(output.subarray(-4096).toString()) ? NO_TESTS : undefined;
}

/** Returns the report that a program wrote to a file, if the report is whole. */
export function readFiledReport(
  protocol: Protocol,
  { readOwnOutput, args, cwd }: FrameworkRun,
): FrameworkReport | undefined {
  const named = protocol === 'catch2' ? catch2OutputFiles(args) : [];
  return [readOwnOutput(), ...named.map((file) => readOutputFile(path.resolve(cwd, file)))]
    .map((output) => {
      if (!output) return undefined;
      if (protocol === 'catch2') return parseCatch2(output);
      return (protocol === 'gtest' ? parseGoogleTest : parseUnity)(uncolouredLines(output));
    })
    .find((report) => report && !report.unfinished);
}
