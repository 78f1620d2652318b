import { mkdirSync } from 'node:fs';
import type { Launch } from '../../execute/executor.ts';
import { packagePath } from '../../host/package.ts';
import { KEPT_BYTES } from '../../host/process/child.ts';
import { StreamCapture } from '../../host/process/stream-capture.ts';
import { requirePerl } from '../../host/process/which.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import type { Answer } from '../../judge/inner/framework-runs.ts';
import { Cancelled } from '../../model/errors.ts';

const LONGEST_ANSWER = 16 * 2 ** 20;

/**
 * Starts a test's program again, to learn something from a run that is not judged. It is stopped if
 * it tries to write a file or to reach anything outside itself, so no side effect is repeated.
 */
export async function runReadOnly(workspace: Workspace, launch: Launch): Promise<Answer> {
  const guard = [requirePerl(), packagePath('runner/host/process/read-only.pl'), process.arch];
  const executor = { ...launch.executor, emulator: [...guard, ...launch.executor.emulator] };
  const stdout = new StreamCapture(LONGEST_ANSWER, KEPT_BYTES);
  const home = workspace.newFolder();
  const options = {
    cwd: `${home}/run`,
    timeoutMs: launch.timeoutMs,
    onStdout: (chunk: Buffer) => stdout.push(chunk),
  };
  mkdirSync(options.cwd);
  const { ending, stderr } = await executor.start(workspace, { ...launch, executor }, options)
    .finished;
  workspace.discard(home);
  if (ending.kind === 'cancelled') throw new Cancelled();
  const hasCrashed = ending.kind === 'signalled' && ending.signal !== 'SIGSYS';
  const exitCode = ending.kind === 'exited' ? ending.code : undefined;
  return { stdout, stderr, exitCode, wasStopped: exitCode === undefined && !hasCrashed };
}
