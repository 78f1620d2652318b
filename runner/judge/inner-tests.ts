import path from 'node:path';
import type { Verdict } from './ending.ts';
import {
  isSkipCode,
  judgeMesonTap,
  judgeReport,
  judgeTap,
  mayFailInside,
  type InnerJudgement,
} from './judge-report.ts';
import { unique } from '../model/collections.ts';
import type { DeclaredTest } from '../model/framework-report.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Protocol } from '../model/protocol.ts';
import type { Execution, Launch } from '../platforms/executor.ts';
import { EXIT_FILE_VARIABLE, exitFileEnv } from '../frameworks/exit-files.ts';
import {
  findFrameworkRuns,
  type FrameworkRun,
  type ReportingProgram,
} from '../frameworks/framework-runs.ts';
import { outputLines, uncolouredLines } from '../frameworks/lines.ts';
import {
  pathFinderFor,
  protocolFor,
  readFrameworkReport,
  withProjectPaths,
} from '../frameworks/read-report.ts';
import { mayCheckStatus } from '../frameworks/script-checks.ts';
import { parseTap } from '../frameworks/tap.ts';

/** How much of a program's standard output is held in order to read its report. */
const LARGEST_REPORT = 64 * 2 ** 20;

/** The part that was not read could hide a failure. */
const UNREAD: Verdict = {
  status: 'error',
  message:
    'printed over 64 MB, and the tests reported after that were not read. Print less, or set protocol none',
};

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
  /** The variables that a run needs for this. */
  env: Launch['env'];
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
  return (isMeson ? judgeMesonTap : judgeTap)(test, outcome, ending, report);
}

/**
 * A script may run a program that is meant to fail. If the program's status told the script so, a
 * script that can check it decides, unless the test names its protocol.
 */
function isFailureAccepted(
  { test, launch }: ReportingProgram,
  runs: FrameworkRun[],
  outcome: Outcome,
  ending: Verdict,
): boolean {
  const hasSucceeded = outcome.kind === 'exited' && outcome.code === 0;
  return (
    !test.protocol &&
    (hasSucceeded || isSkipCode(test, outcome, ending.status)) &&
    runs.some((run) => run.hasToldOfFailure) &&
    runs.every((run) => run.hasToldOfFailure || !run.hasLeftEarly) &&
    mayCheckStatus(launch)
  );
}

async function judgeFrameworks(
  program: ReportingProgram,
  execution: Execution,
  unread: InnerReading,
): Promise<InnerReading> {
  const [{ test }, { outcome, culprit }, { ending }] = [program, execution, unread];
  const runs = findFrameworkRuns(program, execution);
  const protocols = test.protocol
    ? [test.protocol]
    : unique(runs.flatMap((run) => run.frameworks.map(protocolFor)));
  const report = await readFrameworkReport(program, protocols, runs, execution);
  const isAccepted = isFailureAccepted(program, runs, outcome, ending);
  const lost =
    ending.status === 'pass' &&
    !mayFailInside(test) &&
    !isAccepted &&
    runs.find((run) => run.hasToldOfFailure);
  const lostVerdict: Verdict | false | undefined = lost && {
    status: 'fail',
    message: `${path.basename(lost.file)} failed, and the command lost its status. If that is meant, set protocol none`,
  };
  if (!report) {
    const isSilent = test.protocol && ending.status === 'pass';
    const message = isSilent ? `printed no ${test.protocol} report` : ending.message;
    return { ...unread, protocols, verdict: lostVerdict || { ...ending, message } };
  }
  const judged = judgeReport(test, outcome, ending, report, isAccepted);
  // A program that died behind a script is explained by its stack.
  const explainsVerdict = judged.explainsVerdict && !culprit;
  const verdict = (judged.verdict.status === 'pass' && lostVerdict) || judged.verdict;
  return {
    ...judged,
    verdict,
    explainsVerdict,
    ending,
    protocols,
    declared: report.declared ?? [],
  };
}

export function innerJudgeFor(program: ReportingProgram): InnerJudge {
  const { test, frameworks, launch, folder } = program;
  const judge: InnerJudge['judge'] = async (execution, ending) => {
    const unread = {
      verdict: ending,
      tests: [],
      total: 0,
      explainsVerdict: false,
      ending,
      protocols: test.protocol ? [test.protocol] : [],
      declared: [],
    };
    if (execution.outcome.kind === 'not-run') return unread;
    const reading =
      test.protocol === 'tap'
        ? { ...unread, ...judgeTapOutput(program, execution, ending) }
        : await judgeFrameworks(program, execution, unread);
    const isCut = !execution.stdout.isWhole && reading.protocols.length > 0;
    // A cut can break TAP's plan, which is then no fault of the program's.
    const { status } = test.protocol === 'tap' ? ending : reading.verdict;
    return isCut && status === 'pass' ? { ...reading, verdict: UNREAD } : reading;
  };
  const mayRunGoogleTest = test.project !== undefined || frameworks.includes('gtest');
  const hasOwnExitFile = launch.env.some(([name]) => name === EXIT_FILE_VARIABLE);
  const env = mayRunGoogleTest && !hasOwnExitFile ? exitFileEnv(folder) : [];
  return { stdoutLimit: LARGEST_REPORT, env, judge };
}
