import type { Execution } from '../../execute/executor.ts';
import { unique } from '../../model/collections.ts';
import type { Protocol } from '../../model/protocol.ts';
import type { Verdict } from '../ending.ts';
import type { DeclaredTest } from './framework-report.ts';
import { judgeMesonTap, judgeReport, judgeTap, type InnerJudgement } from './judge-report.ts';
import { outputLines, uncolouredLines } from './lines.ts';
import {
  pathFinderFor,
  readFrameworkReport,
  withProjectPaths,
  type ReportingProgram,
} from './read-report.ts';
import { parseTap } from './tap.ts';

/** How much of a program's standard output is held in order to read its report. */
const LARGEST_REPORT = 64 * 2 ** 20;

const UNREAD = 'printed over 64 MB, and the tests reported after that were not read';

/** What reading one run's output gave. */
export interface InnerReading extends InnerJudgement {
  /** The verdict on the ending alone. */
  ending: Verdict;
  protocols: Protocol[];
  /** The program's tests with their places, if it was asked for them. */
  declared: DeclaredTest[];
}

/** Reads the tests inside one program. */
export interface InnerJudge {
  /** How many bytes of standard output a run must keep for this. */
  stdoutLimit: number;
  /** Revises the verdict on a run's ending with the report in its output. */
  judge: (execution: Execution, ending: Verdict) => Promise<InnerReading>;
}

function judgeTapOutput(
  program: ReportingProgram,
  { stdout, outcome }: Execution,
  ending: Verdict,
): InnerJudgement {
  const { test } = program;
  const isMeson = test.expectation.ending?.kind === 'meson';
  const parsed = isMeson
    ? parseTap(outputLines(stdout.bytes()), 'meson')
    : parseTap(uncolouredLines(stdout.bytes()), 'standard');
  const report = withProjectPaths(parsed, pathFinderFor(program));
  const judged = (isMeson ? judgeMesonTap : judgeTap)(test, outcome, ending, report);
  if (stdout.isWhole || ending.status !== 'pass') return judged;
  // TAP has no totals, so the part that was not read could hide a failure.
  return { ...judged, verdict: { status: 'error', message: UNREAD } };
}

export function innerJudgeFor(program: ReportingProgram): InnerJudge {
  const { test, frameworks } = program;
  const protocols: Protocol[] = test.protocol
    ? [test.protocol]
    : unique(frameworks.map((one) => (one === 'gtest' || one === 'unity' ? one : 'catch2')));
  const judge: InnerJudge['judge'] = async (execution, ending) => {
    const { outcome, stdout } = execution;
    const unread = {
      verdict: ending,
      tests: [],
      total: 0,
      explainsVerdict: false,
      ending,
      protocols,
      declared: [],
    };
    if (outcome.kind === 'not-run') return unread;
    if (test.protocol === 'tap')
      return { ...unread, ...judgeTapOutput(program, execution, ending) };
    const report = await readFrameworkReport(program, protocols, execution);
    const judged = report ? judgeReport(test, outcome, ending, report) : unread;
    const absence = !report && test.protocol ? `printed no ${test.protocol} report` : '';
    const { status, message } = judged.verdict;
    const caveat = stdout.isWhole ? absence : UNREAD;
    const verdict = status === 'pass' ? { status, message: caveat || message } : judged.verdict;
    return { ...judged, verdict, ending, protocols, declared: report?.declared ?? [] };
  };
  return { stdoutLimit: LARGEST_REPORT, judge };
}
