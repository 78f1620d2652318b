// Adds an explanation to a failed result. Nothing here changes the result's status.
import path from 'node:path';
import type { WorkerPool } from '../host/worker-pool.ts';
import { asUnixText } from '../judge/expected-output.ts';
import type { Judgement } from '../judge/verdict.ts';
import type { Result } from '../model/result.ts';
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

/** What a diagnosis needs of the engine. */
interface Diagnosing {
  settings: { root: string };
  stackReader: StackReader;
  workers: WorkerPool;
}

export async function diagnoseRun(engine: Diagnosing, run: JudgedRun): Promise<Diagnosis> {
  const { finding } = run.judgement.execution;
  if (finding) {
    const { threads = [], stackNote, fullStdout } = await locate(engine, run);
    return { stackNote, fullStdout, ...blameFinding(finding, threads, engine.settings.root) };
  }
  const diff = await diffOf(engine, run);
  return { ...(diff && { diff }), ...(run.judgement.endedWell ? {} : await locate(engine, run)) };
}

/**
 * Explains the first attempt of a flaky program. Its core is gone by now, and another run may well
 * pass, so a crash or a hang gets no stacks.
 */
export async function diagnoseFlaky(
  engine: Diagnosing,
  run: JudgedRun,
): Promise<Pick<Diagnosis, 'diff' | 'location' | 'excerpts'>> {
  const judgement = { ...run.judgement, ...run.judgement.firstFailure };
  const { outcome, culprit, finding } = judgement.execution;
  if (finding) {
    const { location, excerpts } = blameFinding(finding, [], engine.settings.root);
    return { location: location ?? null, excerpts };
  }
  if (outcome.kind !== 'exited' || culprit) return {};
  // The code with which a framework exits counts its failures, and is not the number of a check.
  if (judgement.inner) return {};
  const { diff, location, excerpts } = await diagnoseRun(engine, { ...run, judgement });
  return { diff, location: location ?? null, excerpts };
}

async function diffOf(
  { settings: { root }, workers }: Diagnosing,
  { test, judgement }: JudgedRun,
): Promise<string | undefined> {
  const { unmetOutput, endedWell, execution } = judgement;
  const { outcome, stdout } = execution;
  // A program that crashed or hung has not finished its output, so a diff would only mislead.
  if (!unmetOutput || !(endedWell || outcome.kind === 'exited')) return undefined;
  const actual = stdout.isWhole ? stdout.bytes() : Buffer.from(stdout.text());
  const name = path.relative(root, test.expectation.outputFile ?? '');
  return diffWithoutBlocking(workers, name, asUnixText(unmetOutput), actual);
}

/** Finds where the program went wrong: its failed check, the line it exited at, or its stacks. */
async function locate(engine: Diagnosing, run: JudgedRun): Promise<Diagnosis> {
  const {
    test,
    launch,
    judgement: { verdict, execution },
  } = run;
  const { outcome, artifacts, guests, culprit } = execution;
  const { root } = engine.settings;
  if (guests) return culprit ? explainDeath(engine, culprit, run) : {};
  if (verdict.status === 'fail' && 'failedCheck' in outcome && outcome.failedCheck)
    return blameCheck(outcome.failedCheck, root);
  if (outcome.kind === 'exited') {
    const blame = blameExit(test, outcome.code, root);
    // An ordinary program's exit code is often a count, and then it is not the number of a check.
    const isCheck = blame.excerpts !== undefined || test.mode === 'freestanding';
    return isCheck ? blame : { ...blame, message: verdict.message.replace(/^check /, 'exit ') };
  }
  if (outcome.kind !== 'signalled' && outcome.kind !== 'timed-out') return {};
  return explainDeath(engine, { launch, ending: outcome, coreFile: artifacts.core }, run);
}

/** Reads the stacks of the program that crashed or hung: the test's own, or one that it started. */
async function explainDeath(
  { settings: { root }, stackReader }: Diagnosing,
  culprit: Culprit,
  { judgement: { verdict, execution } }: JudgedRun,
): Promise<Diagnosis> {
  const { launch, ending } = culprit;
  const stacks = await stackReader.read(culprit);
  const death =
    ending.kind === 'signalled' && execution.outcome.kind !== 'signalled'
      ? `, after ${path.basename(launch.program)} died of ${ending.signal}`
      : '';
  const message = [verdict.message + death, stacks.cause].filter(Boolean).join(': ');
  const fullStdout = withUnflushed(execution.stdout, stacks, ending, Boolean(execution.culprit));
  const isBorrowed = fullStdout && stacks.unflushed?.offset !== undefined;
  const note = isBorrowed ? `${stacks.note}; the end of the output is from that run` : stacks.note;
  return { message, ...blameStacks({ ...stacks, note }, root), fullStdout };
}
