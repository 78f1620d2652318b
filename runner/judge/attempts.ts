import type { Program } from '../build/builder.ts';
import { execute, type Execution } from '../execute/qemu/qemu-user.ts';
import { StreamCapture } from '../host/process/stream-capture.ts';
import { removeTree } from '../host/process/workspace.ts';
import { isFailure } from '../model/result.ts';
import { defaultExpectation, judgeEnding, PASS, WRONG_OUTPUT, type Verdict } from './ending.ts';
import type { Engine } from '../run/engine.ts';
import { LARGEST_OUTPUT, outputMatches } from './expected-output.ts';
import { launchOf } from '../run/shell-commands.ts';
import type { Runnable } from '../plan/job.ts';
import { writesGuestCore } from '../execute/qemu/cores.ts';
import type { StackReader } from '../diagnose/stacks/reader.ts';

export interface Attempts {
  /** The run that decides. */
  execution: Execution;
  verdict: Verdict;
  count: number;
  /** The ending was right, so that only the output is at fault. */
  endedWell: boolean;
  outputDiffers: boolean;
  /** Every run ended well and printed the same, whether or not that was the expected output. */
  isSteady: boolean;
}

export interface AttemptContext {
  engine: Engine;
  stackReader: () => Promise<StackReader>;
}

const ADDRESS_MARKUP = '{{kit:';

/** Runs a built case as often as `--repeat` and `--retries` say. */
export async function runAttempts(
  context: AttemptContext,
  job: Runnable,
  program: Program,
  expected: Buffer | undefined,
): Promise<Attempts> {
  const { repeat, retries, update } = context.engine.settings;
  const mayRetry = job.options.xfail === undefined;
  let firstFailure: Verdict | undefined;
  let candidate: Buffer | undefined;
  let newOutput: Buffer | undefined;
  let [count, passes, retriesLeft] = [0, 0, mayRetry ? retries : 0];
  for (;;) {
    const folder = `${program.file}.${++count}`;
    const once = await runOnce(context, job, program, newOutput ?? expected, folder);
    const attempt = { ...once, count };
    const { stdout } = attempt.execution;
    // With `--update`, output is new if the first run and each retry print it. So must each repeat.
    const isCandidate = update && mayRetry && attempt.verdict === WRONG_OUTPUT && stdout.isWhole;
    if (count === 1) candidate = isCandidate ? stdout.bytes() : undefined;
    else if (!isCandidate || !candidate?.equals(stdout.bytes())) candidate = undefined;
    const isNew = candidate !== undefined && retriesLeft === 0;
    if (isNew) [newOutput, candidate, firstFailure] = [candidate, undefined, undefined];
    const verdict = isNew ? PASS : attempt.verdict;
    if (verdict.status === 'pass' && ++passes === repeat) {
      const isSteady = firstFailure === undefined;
      if (newOutput) return { ...attempt, verdict: WRONG_OUTPUT, outputDiffers: true, isSteady };
      const message = `passed on a retry, after ${firstFailure?.message}`;
      return { ...attempt, verdict: isSteady ? verdict : { status: 'flaky', message }, isSteady };
    }
    if (verdict.status !== 'pass') {
      if (!isFailure(verdict.status) || retriesLeft-- === 0) {
        const when = repeat > 1 ? ` on run ${passes + 1} of ${repeat}` : '';
        const last = { ...verdict, message: verdict.message + when };
        return { ...attempt, verdict: last, isSteady: false };
      }
      firstFailure ??= verdict;
    }
    removeTree(folder);
  }
}

async function runOnce(
  { engine, stackReader }: AttemptContext,
  job: Runnable,
  program: Program,
  expected: Buffer | undefined,
  folder: string,
): Promise<Omit<Attempts, 'count' | 'isSteady'>> {
  const { settings, workspace } = engine;
  const { options, mode, variant } = job;
  const launch = launchOf(job, program.file, settings);
  const isCrashForeseen = options.xfail !== undefined || options.expect?.kind === 'signal';
  const execution = await execute(workspace, launch, {
    folder,
    reportsStatus: program.reportsStatus,
    isHosted: mode === 'hosted',
    wantsCore:
      launch.isQemu &&
      !isCrashForeseen &&
      !program.mayChangeFolder &&
      writesGuestCore(variant.tuple),
    wantsStrace: settings.strace,
    // Address markup is longer than the names that replace it.
    stdoutLimit:
      expected &&
      (settings.update
        ? LARGEST_OUTPUT
        : Math.min(4 * expected.length + 65_536, 2 * LARGEST_OUTPUT)),
  });
  const printed = execution.stdout.bytes();
  if (execution.stdout.isWhole && printed.includes(ADDRESS_MARKUP)) {
    execution.stdout = StreamCapture.of(
      await (await stackReader()).nameAddresses(printed, program.file),
    );
  }
  const verdict = judgeEnding(execution.outcome, options.expect ?? defaultExpectation(mode), mode);
  const { stdout } = execution;
  const endedWell = verdict.status === 'pass';
  const outputDiffers =
    expected !== undefined && !(stdout.isWhole && outputMatches(expected, stdout.bytes()));
  return {
    execution,
    endedWell,
    outputDiffers,
    verdict: endedWell && outputDiffers ? WRONG_OUTPUT : verdict,
  };
}
