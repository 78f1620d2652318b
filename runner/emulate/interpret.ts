import type { Ending } from '../host/child.ts';
import type { Outcome } from '../model/outcome.ts';
import type { StatusRecord } from './status-record.ts';

export interface Evidence {
  ending: Exclude<Ending, { kind: 'cancelled' }>;
  record: StatusRecord;
  stderr: string;
  /** The program has the start-up code that writes the record. */
  reportsStatus: boolean;
  isHosted: boolean;
  timeoutMs: number;
}

/** What qemu prints when a guest dies. It adds nothing to the signal's name. */
export const DEATH_NOTICE = /qemu: uncaught target signal \d+ .*\n/;

const QEMU_FAULT =
  /^(?:qemu[-\w]*: (?:fatal|.*internal)|ERROR:\S+\.c:\d+:|qemu[-\w]*: \S+\.c:\d+: \w+: Assertion).*/m;

const QEMU_COMPLAINT = /^(?:\S*\/)?qemu[-\w]*: .*/m;

/** Tells the case's own ending from a failure of the emulator. */
export function interpret(evidence: Evidence): Outcome {
  const { ending, record, stderr, reportsStatus } = evidence;
  if (ending.kind === 'not-started') return notRun(`did not start: ${ending.reason}`);
  if (ending.kind === 'timed-out') return { kind: 'timed-out', afterMs: evidence.timeoutMs };
  const fault = record.exitCode === undefined ? QEMU_FAULT.exec(stderr) : null;
  if (fault) return notRun(`failed: ${fault[0]}`);

  const reachedCase = record.hasStarted || !reportsStatus;
  const how = ending.kind === 'exited' ? `exited ${ending.code}` : `died of ${ending.signal}`;
  const said = stderr.trim().split('\n', 1)[0];
  const beforeCase = notRun(`${how} before the case started${said ? `: ${said}` : ''}`);
  if (ending.kind === 'signalled') {
    // glibc's start-up runs before ours, and the code under test can crash it.
    if (!reachedCase && !evidence.isHosted && !DEATH_NOTICE.test(stderr)) return beforeCase;
    return { kind: 'signalled', signal: ending.signal, reachedCase };
  }
  if (!reachedCase) return beforeCase;
  if (!reportsStatus && [1, 255].includes(ending.code) && QEMU_COMPLAINT.test(stderr))
    return beforeCase;
  return {
    kind: 'exited',
    code: wholeCode(ending.code, record) ?? ending.code,
    failedCheck: record.failedCheck,
  };
}

/** The recorded code, if the process did end with it. The runtime leaves with 255 for what does not fit. */
function wholeCode(status: number, { exitCode }: StatusRecord): number | undefined {
  if (exitCode === undefined) return undefined;
  const fits = exitCode >= 0 && exitCode <= 255;
  return status === exitCode || (!fits && [255, exitCode & 255].includes(status))
    ? exitCode
    : undefined;
}

const notRun = (what: string): Outcome => ({
  kind: 'not-run',
  reason: `the emulator ${what}`.slice(0, 400),
});
