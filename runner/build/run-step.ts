import path from 'node:path';
import { succeeded, type FinishedProcess } from '../host/process/child.ts';
import type { BuildFailure } from '../model/outcome.ts';
import { KEPT_BYTES, StreamCapture } from '../model/stream-capture.ts';
import { driverReportsDeath, firstError } from '../model/text/build-messages.ts';
import { formatDuration } from '../model/text/units.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import { splitOffRules } from './inputs/make-rules.ts';

/**
 * A pattern for the start of a line. With colour on, clang prints the code that resets the colour
 * after a message's last newline, so the next line may begin with that code.
 */
export const LINE_START = String.raw`(?<=^(?:\x1b\[0m)?)`;

const WARNING_COUNT = new RegExp(String.raw`${LINE_START}\d+ warnings? generated\.\n`, 'gm');

/**
 * Removes the parts of a tool's messages that depend on how the program was built: warning counts,
 * scratch paths and the random names of temporary files.
 */
export function tidyDiagnostics(text: string, scratch?: string): string {
  const uncounted = text.replace(WARNING_COUNT, '');
  if (scratch === undefined) return uncounted;
  // Each scratch path prefix becomes a NUL, which marks where a temporary file's name starts.
  const marked = uncounted.replaceAll(`${scratch}/`, '\0').replace(/\0[\da-z]{4,}\//g, '\0');
  // Temporary files have random names: ccAb12Cd.o from GCC, and name-1a2b3c.o from clang.
  return marked
    .replace(/\0cc[\dA-Za-z]{6}(?=\.)/g, 'temporary')
    .replaceAll('\0', '')
    .replace(/-[\da-f]{6}\.o\b/g, '.o');
}

/**
 * The result of one compile or link command. `wasRejected` means that the tool reported an error,
 * rather than crashing, timing out or failing to start.
 */
export type StepResult =
  { ok: true; diagnostics: string } | ({ ok: false } & Omit<BuildFailure, 'kind' | 'errors'>);

/** Bounds a command on generated code, which is far likelier than a case to make a compiler loop. */
export interface StepLimits {
  timeoutMs: number;
  gigabytes: number;
}

/** Large enough for the dependency rules of a program with thousands of sources. */
const MOST_STDOUT = 16 * 2 ** 20;

/**
 * GCC exits with 4 on an internal error, and clang with 70. A shell or clang uses the high statuses
 * for a step that was killed or could not run.
 */
const isCrashStatus = (code: number): boolean =>
  code === 4 || code === 70 || (code >= 126 && code < 255);

/** Runs one build command. `rules` holds any make dependency rules that it printed. */
export async function runStep(
  toolRunner: ToolRunner,
  command: string[],
  limits?: StepLimits,
): Promise<StepResult & { rules: string }> {
  const { timeoutMs } = limits ?? toolRunner;
  const finished = await toolRunner.run(command, {
    stdoutLimit: MOST_STDOUT,
    timeoutMs,
    memoryBytes: limits && limits.gigabytes * 2 ** 30,
  });
  const overrun = finished.wasOverMemory
    ? `took more than ${limits?.gigabytes} GB of memory`
    : undefined;
  const { rules, rest } = splitOffRules(finished.stdout.text());
  const printed = StreamCapture.of(Buffer.from(rest)).text(KEPT_BYTES) + finished.stderr.text();
  const diagnostics = tidyDiagnostics(printed, toolRunner.workspace.scratch);
  if (succeeded(finished)) return { ok: true, diagnostics, rules };
  const abnormalEnd = overrun ?? abnormalEndOf(finished, timeoutMs);
  toolRunner.workspace.requireRoom(`${abnormalEnd ?? ''}\n${diagnostics}`);
  const name = path.basename(command[0] ?? '');
  return {
    ok: false,
    diagnostics,
    rules,
    summary: abnormalEnd
      ? `${name} ${abnormalEnd}`
      : (firstError(diagnostics)?.text ?? `${name} failed`),
    wasRejected: abnormalEnd === undefined,
    hasOverrun: overrun !== undefined || finished.ending.kind === 'timed-out',
  };
}

function abnormalEndOf({ ending, stderr }: FinishedProcess, timeoutMs: number): string | undefined {
  if (ending.kind === 'timed-out')
    return `did not finish in ${formatDuration(timeoutMs)} (--build-timeout)`;
  if (ending.kind === 'signalled') return `was killed by ${ending.signal}`;
  if (ending.kind === 'not-started') return `did not start: ${ending.reason}`;
  const hasCrashStatus = ending.kind === 'exited' && isCrashStatus(ending.code);
  return hasCrashStatus || driverReportsDeath(stderr.text()) ? 'crashed' : undefined;
}
