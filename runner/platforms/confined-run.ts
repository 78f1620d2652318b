import { mkdirSync } from 'node:fs';
import { traceLogOf } from '../host/process/tracer.ts';
import type { Workspace } from '../host/process/workspace.ts';
import { Cancelled } from '../model/errors.ts';
import { KEPT_BYTES, StreamCapture } from '../model/stream-capture.ts';
import { confined, endConfinement } from './confinement.ts';
import type { Launch } from './executor.ts';
import { startUnjudged } from './start.ts';

/** What a program gave when it was started again, in a run that is not judged. */
export interface Answer {
  stdout: StreamCapture;
  stderr: StreamCapture;
  exitCode: number | undefined;
  /** It ran out of time, or was about to have a side effect. */
  wasStopped: boolean;
}

const LONGEST_ANSWER = 16 * 2 ** 20;

async function runAsUsual(workspace: Workspace, launch: Launch, folder: string): Promise<Answer> {
  const options = { folder, reportsStatus: true, isHosted: true, stdoutLimit: LONGEST_ANSWER };
  const { outcome, stdout, stderr } = await launch.executor.run(workspace, launch, options);
  const exitCode = outcome.kind === 'exited' ? outcome.code : undefined;
  return { stdout, stderr, exitCode, wasStopped: !['exited', 'signalled'].includes(outcome.kind) };
}

/** Starts a test's program again, to learn something from a run that is not judged. */
export const runConfined = (workspace: Workspace, launch: Launch): Promise<Answer> =>
  workspace.withFolder(async (home) => {
    if (launch.executor.reachesOnlyItsFolder) return runAsUsual(workspace, launch, `${home}/run`);
    const stdout = new StreamCapture(LONGEST_ANSWER, KEPT_BYTES);
    const onStdout = (chunk: Buffer): void => stdout.push(chunk);
    const options = { cwd: `${home}/run`, timeoutMs: launch.timeoutMs, onStdout };
    mkdirSync(options.cwd);
    const { ending, stderr } = await startUnjudged(workspace, confined(launch), options).finished;
    const isForbidden = endConfinement(traceLogOf(options.cwd)) !== undefined;
    if (ending.kind === 'cancelled') throw new Cancelled();
    const wasStopped = isForbidden || !['exited', 'signalled'].includes(ending.kind);
    const exitCode = ending.kind === 'exited' && !wasStopped ? ending.code : undefined;
    return { stdout, stderr, exitCode, wasStopped };
  });
