// Adds an explanation to a failed result. Nothing here changes the result's status.
import path from 'node:path';
import type { WorkerPool } from '../host/worker-pool.ts';
import { asUnixText } from '../judge/expected-output.ts';
import type { Judgement } from '../judge/verdict.ts';
import type { CrashOrHang } from '../model/outcome.ts';
import type { Result } from '../model/result.ts';
import type { Stacks } from '../model/stack.ts';
import type { StreamCapture } from '../model/stream-capture.ts';
import type { Test } from '../model/test.ts';
import type { Culprit, Execution, Launch } from '../platforms/executor.ts';
import { blameCheck, blameExit, blameFinding, blameStacks } from './blame/blame.ts';
import { diffWithoutBlocking } from './diff.ts';
import type { StackReader } from './stacks/reader.ts';
import { withUnflushed } from './unflushed.ts';

/** The fields of a result that say why it failed. */
export type Diagnosis = Partial<
  Pick<Result, 'message' | 'diff' | 'location' | 'excerpts' | 'threads' | 'stackNote'>
> & {
  /** The program's output, if more of it was found in the C library's buffer. */
  fullStdout?: StreamCapture;
};

export interface JudgedRun {
  test: Test;
  launch: Launch;
  judgement: Judgement<Execution>;
}

export async function diagnoseRun(
  run: JudgedRun,
  root: string,
  stackReader: StackReader,
  workers: WorkerPool,
): Promise<Diagnosis> {
  const { judgement } = run;
  const { finding } = judgement.execution;
  if (finding) {
    const { threads = [], stackNote, fullStdout } = await locate(run, root, stackReader);
    return { stackNote, fullStdout, ...blameFinding(finding, threads, root) };
  }
  const diff = await diffOf(run, root, workers);
  return {
    ...(diff === undefined ? {} : { diff }),
    ...(judgement.endedWell ? {} : await locate(run, root, stackReader)),
  };
}

/**
 * Explains the first attempt of a flaky program. Its core is gone by now, and another run may well
 * pass, so a crash or a hang gets no stacks.
 */
export async function diagnoseFlaky(
  run: JudgedRun,
  root: string,
  stackReader: StackReader,
  workers: WorkerPool,
): Promise<Pick<Diagnosis, 'diff' | 'location' | 'excerpts'>> {
  const judgement = { ...run.judgement, ...run.judgement.firstFailure };
  const { outcome, culprit, finding } = judgement.execution;
  if (finding) {
    const { location, excerpts } = blameFinding(finding, [], root);
    return { location: location ?? null, excerpts };
  }
  if (outcome.kind !== 'exited' || culprit) return {};
  // The code with which a framework exits counts its failures, and is not the number of a check.
  if (judgement.inner) return {};
  const first = { ...run, judgement };
  const { diff, location, excerpts } = await diagnoseRun(first, root, stackReader, workers);
  return { diff, location: location ?? null, excerpts };
}

async function diffOf(
  { test, judgement }: JudgedRun,
  root: string,
  workers: WorkerPool,
): Promise<string | undefined> {
  const {
    unmetOutput,
    endedWell,
    execution: { outcome, stdout },
  } = judgement;
  // A program that crashed or hung has not finished its output, so a diff would only mislead.
  if (!unmetOutput || !(endedWell || outcome.kind === 'exited')) return undefined;
  const actual = stdout.isWhole ? stdout.bytes() : Buffer.from(stdout.text());
  const name = path.relative(root, test.expectation.outputFile ?? '');
  return diffWithoutBlocking(workers, name, asUnixText(unmetOutput), actual);
}

/** Finds where the program went wrong: its failed check, the line it exited at, or its stacks. */
async function locate(
  { test, launch, judgement }: JudgedRun,
  root: string,
  stackReader: StackReader,
): Promise<Diagnosis> {
  const {
    verdict,
    execution: { outcome, artifacts, culprit },
  } = judgement;
  if (judgement.execution.guests)
    return culprit ? locateGuest(culprit, judgement, root, stackReader) : {};
  if (verdict.status === 'fail' && 'failedCheck' in outcome && outcome.failedCheck)
    return blameCheck(outcome.failedCheck, root);
  if (outcome.kind === 'exited') {
    const blame = blameExit(test, outcome.code, root);
    // An ordinary program's exit code is often a count, and then it is not the number of a check.
    const isCheck = blame.excerpts !== undefined || test.mode === 'freestanding';
    return isCheck ? blame : { ...blame, message: verdict.message.replace(/^check /, 'exit ') };
  }
  if (outcome.kind !== 'signalled' && outcome.kind !== 'timed-out') return {};
  const stacks = await stackReader.read(launch, outcome, artifacts.core);
  const message = stacks.cause ? `${verdict.message}: ${stacks.cause}` : verdict.message;
  return { message, ...explainDeath(stacks, outcome, judgement, root) };
}

/** Reads the stacks of the program that crashed or hung inside a project's test. */
async function locateGuest(
  { launch, ending, coreFile, pid, recoverInput }: Culprit,
  judgement: Judgement<Execution>,
  root: string,
  stackReader: StackReader,
): Promise<Diagnosis> {
  const { verdict, execution } = judgement;
  const stacks = await stackReader.read(launch, ending, coreFile, pid, recoverInput);
  const death =
    ending.kind === 'signalled' && execution.outcome.kind !== 'signalled'
      ? `, after ${path.basename(launch.program)} died of ${ending.signal}`
      : '';
  const message = [verdict.message + death, stacks.cause].filter(Boolean).join(': ');
  return { message, ...explainDeath(stacks, ending, judgement, root) };
}

function explainDeath(
  stacks: Stacks,
  ending: CrashOrHang,
  { execution }: Judgement<Execution>,
  root: string,
): Diagnosis {
  const fullStdout = withUnflushed(
    execution.stdout,
    stacks,
    ending,
    execution.culprit !== undefined,
  );
  const isBorrowed = fullStdout && stacks.unflushed?.offset !== undefined;
  const note = isBorrowed ? `${stacks.note}; the end of the output is from that run` : stacks.note;
  return { ...blameStacks({ ...stacks, note }, root), fullStdout };
}
