// Reads what Automake's harness has made of one test.
import { constants } from 'node:os';
import { isFile, readText } from '../../host/files/files.ts';
import { describeFailures } from '../../judge/judge-report.ts';
import { TestList } from '../../judge/test-list.ts';
import type { TapReport } from '../../model/framework-report.ts';
import type { HarnessWord, Outcome } from '../../model/outcome.ts';
import { isFailure, type Status, type Verdict } from '../../model/result.ts';
import { StreamCapture } from '../../model/stream-capture.ts';
import type { OwnRules } from '../../model/test.ts';
import type { Execution } from '../../platforms/executor.ts';
import { readOutputFile } from '../../frameworks/guest-files.ts';
import { judgeByHarness } from '../tree/make/targets.ts';

const STATUS_BY_RESULT: Record<string, Status | undefined> = {
  PASS: 'pass',
  SKIP: 'skip',
  XFAIL: 'xfail',
  FAIL: 'fail',
  XPASS: 'xpass',
  ERROR: 'fail',
};
const WORST_FIRST = ['ERROR', 'FAIL', 'XPASS', 'PASS', 'XFAIL', 'SKIP'];

export const automakeRules = (isExpectedToFail: boolean): OwnRules => ({
  kind: 'own',
  judge: judgeByHarness,
  allowsInnerFailures: isExpectedToFail,
  tap: {
    dialect: 'standard',
    judge: (_, outcome, verdict, { tests, total }) => ({
      verdict,
      tests,
      total,
      explainsVerdict: outcome.kind === 'exited',
    }),
  },
});

/** A driver such as TAP's prints `RESULT: TEST NAME` for each test inside the program. */
function innerReportIn(printed: string): TapReport | undefined {
  const list = new TestList();
  for (const [, result = '', name = ''] of printed.matchAll(
    /^(X?PASS|X?FAIL|SKIP|ERROR): \S+ (?:- )?(.+)$/gm,
  ))
    list.add({ name, status: STATUS_BY_RESULT[result] ?? 'fail', message: '' });
  const contents = list.contents();
  return contents.total > 0 ? { ...contents, hasPlan: true, endsInFault: false } : undefined;
}

/** `results` are the harness's own words for a test and its parts. `how` says how the test ended. */
export function verdictOfResults(results: string[], how: string | undefined): Verdict {
  const worst = WORST_FIRST.find((one) => results.includes(one));
  if (worst === undefined || results.some((one) => !STATUS_BY_RESULT[one]))
    return {
      status: 'error',
      message: `its driver gave no result that Automake knows${results.length > 0 ? `: ${results.join(' ')}` : ''}`,
    };
  const messages: Record<string, string> = {
    ERROR: `hard error${how ? `: ${how}` : ''}`,
    FAIL: how ?? 'failed',
    XPASS: 'passed, but is expected to fail',
    XFAIL: `expected to fail${how ? ` (${how})` : ''}`,
    SKIP: how ?? 'skipped',
  };
  return { status: STATUS_BY_RESULT[worst] ?? 'fail', message: messages[worst] ?? '' };
}

/** The shell gives a program that a signal has killed a status of 128 and its number. */
function signalOf({ culprit }: Execution, code: number | undefined): string | undefined {
  if (culprit?.ending.kind !== 'signalled') return undefined;
  const numbers: Partial<Record<string, number>> = constants.signals;
  const { signal } = culprit.ending;
  return code === 128 + (numbers[signal] ?? NaN) ? signal : undefined;
}

function withResults(
  execution: Execution,
  results: string[],
  code: number | undefined,
  report?: TapReport,
): Execution {
  const signal = signalOf(execution, code);
  const how = signal ?? (report && describeFailures(report)) ?? (code ? `exit ${code}` : undefined);
  const verdict = verdictOfResults(results, how);
  const hasCrashed = signal !== undefined && verdict.status === 'fail';
  const harness: HarnessWord = {
    verdict: hasCrashed ? { status: 'crash', message: signal } : verdict,
    report,
  };
  const outcome: Outcome = hasCrashed
    ? { kind: 'signalled', signal, reachedCase: true }
    : { kind: 'exited', code: code ?? Number(isFailure(verdict.status)) };
  return { ...execution, outcome, harness };
}

/** Under the parallel harness, Make only writes the test's log, and its results beside that. */
export function readLoggedRun(execution: Execution, log: string): Execution {
  const { outcome, stdout, guests } = execution;
  const bytes = readOutputFile(log);
  const shown = {
    ...execution,
    stdout: bytes ? StreamCapture.of(bytes) : stdout,
    guests: guests?.map((one) =>
      one.redirection?.target === log ? { ...one, redirection: undefined } : one,
    ),
  };
  if (outcome.kind !== 'exited' || outcome.code !== 0) return shown;
  const trs = log.replace(/\.log$/, '.trs');
  const results = Array.from(
    (isFile(trs) ? readText(trs) : '').matchAll(/^\s*:test-result:\s*(\S+)/gm),
    ([, one = '']) => one,
  );
  const code = /\(exit status: (\d+)\)\n$/.exec(bytes?.subarray(-100).toString() ?? '')?.[1];
  return withResults(
    shown,
    results,
    code === undefined ? undefined : Number(code),
    innerReportIn(stdout.text()),
  );
}

/** The serial harness prints the test's output, its result, and then a summary. */
export function readSerialRun(execution: Execution): Execution {
  const { outcome, stdout, guests = [] } = execution;
  if (outcome.kind !== 'exited') return execution;
  const result = Array.from(stdout.text().matchAll(/(X?PASS|X?FAIL|SKIP): \S+\n=+\n/g)).at(-1)?.[1];
  const hasFailed = result === 'FAIL' || result === 'XPASS';
  if (outcome.code !== 0 && !hasFailed) return execution;
  const { signal } = guests.at(-1) ?? {};
  const numbers: Partial<Record<string, number>> = constants.signals;
  const code = result === 'FAIL' && signal ? 128 + (numbers[signal] ?? 0) : undefined;
  return withResults(execution, result ? [result] : [], code);
}
