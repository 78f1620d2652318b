// Decides whether a smaller form of a case still shows the same failure, for a sound reason.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { readText } from '../../host/files/files.ts';
import { entryPointOf } from '../../model/test.ts';
import { scanC } from '../../model/text/c-text.ts';
import type { Engine } from '../../run/engine.ts';
import type { RunnableJob } from '../../sources/job.ts';
import { printsTheSame, type Baseline } from '../failure.ts';
import { clangJobOf, runSanitized } from '../sanitized.ts';
import { nameOfVariant, runTrial, type TrialChanges, type TrialRun } from '../trial.ts';
import { gainedWarning, seriousWarningsOf } from './warnings.ts';

/** Returns the reason to refuse a candidate, or undefined if it still shows the failure. */
export type CandidateCheck = (source: Buffer, signal?: AbortSignal) => Promise<string | undefined>;

/** Many candidates loop for ever, so each gets only this many times what the original took. */
const SLOWDOWN = 10;
const LEAST_TIME_MS = 1000;

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

/** The changes that run `file` in the place of the baseline's own. */
function changesFor({ job: { test }, result }: Baseline, file: string): TrialChanges {
  const enough = Math.max(LEAST_TIME_MS, SLOWDOWN * result.durationMs);
  return {
    files: test.sources.files.map((one) => (one === test.file ? file : one)),
    timeoutMs: Math.min(test.invocation.timeoutMs, enough),
  };
}

/** Gives `work` a file with this source, which has the name of the case's own. */
async function withCopy<T>(
  { workspace }: Engine,
  { job }: Baseline,
  source: Buffer | string,
  work: (file: string) => Promise<T>,
): Promise<T> {
  return workspace.withFolder(async (folder) => {
    const file = path.join(folder, path.basename(job.test.file));
    writeFileSync(file, source);
    return work(file);
  });
}

/** Runs a source in the place of the baseline's case. */
export const runInPlaceOf = (
  engine: Engine,
  baseline: Baseline,
  source: string,
): Promise<TrialRun> =>
  withCopy(engine, baseline, source, (file) =>
    runTrial(engine, baseline.job, changesFor(baseline, file)),
  );

/** What a failed program said, without the places and the spacing that any edit changes. */
const wordsOfTrial = ({ result: { stdout, stderr } }: TrialRun): string =>
  `${stdout ?? ''}${stderr ?? ''}`.replace(/\S*:\d+|\s/g, '');

/**
 * Without a reference that must still pass, a case could shrink to `return 3`. So a candidate must
 * then also print what the original did.
 */
function failsAlike(trial: TrialRun, failing: Baseline, hasReference: boolean): boolean {
  if (trial.symptom !== failing.symptom) return false;
  if (hasReference) return true;
  return failing.symptom === undefined
    ? printsTheSame(trial, failing)
    : wordsOfTrial(trial) === wordsOfTrial(failing);
}

/** Whether the source's brackets pair up. Most of the runs of lines that cvise deletes break that. */
export function hasPairedBrackets(source: string): boolean {
  const awaited: string[] = [];
  for (const [bracket] of scanC(source).code.matchAll(/[()[\]{}]/g)) {
    const closer = CLOSERS[bracket];
    if (closer) awaited.push(closer);
    else if (awaited.pop() !== bracket) return false;
  }
  return awaited.length === 0;
}

/** Runs the original with the sanitizer on each tuple, to learn what a candidate may do there. */
async function sanitizedBaselines(
  engine: Engine,
  jobs: RunnableJob[],
  failing: Baseline,
): Promise<Baseline[]> {
  const baselines: Baseline[] = [];
  for (const job of jobs) {
    const trial = await runSanitized(engine, job);
    const where = `with --sanitize undefined on ${nameOfVariant(job)}`;
    if (['build-error', 'error'].includes(trial.result.status)) {
      engine.warn(`candidates are not checked ${where}, where the case gives: ${trial.symptom}`);
      continue;
    }
    if (trial.symptom !== undefined && trial.symptom !== failing.symptom)
      engine.warn(`the fault may be the case's own, since ${where} it gives: ${trial.symptom}`);
    baselines.push({ ...trial, job });
  }
  return baselines;
}

/** Measures the original case, and returns the check that holds candidates to it. */
export async function candidateCheckFor(
  engine: Engine,
  failing: Baseline,
  reference: Baseline | undefined,
): Promise<CandidateCheck> {
  const { toolRunner } = engine;
  const { test, variant } = failing.job;
  const isOtherTuple = reference && reference.job.variant.tuple !== variant.tuple;
  const clangJobs: RunnableJob[] = [];
  for (const side of isOtherTuple ? [failing, reference] : [failing]) {
    const job = await clangJobOf(engine, side.job);
    if (job) clangJobs.push(job);
  }
  const [parser] = clangJobs;
  const clang = parser?.toolchain.compiler;
  if (!clang)
    engine.warn(`no clang builds for ${variant.tuple.name}, so undefined behaviour goes unseen`);
  const warningsOf = async (file: string): Promise<string[]> =>
    parser && clang ? seriousWarningsOf(toolRunner, parser, clang, file) : [];
  const knownWarnings = await warningsOf(test.file);
  const sanitized = await sanitizedBaselines(engine, clangJobs, failing);

  /** The steps that refuse the most candidates for the least work come first. */
  async function objectionTo(file: string, signal?: AbortSignal): Promise<string | undefined> {
    const run = (baseline: Baseline, runner = runTrial): Promise<TrialRun> => {
      signal?.throwIfAborted();
      return runner(engine, baseline.job, changesFor(baseline, file));
    };
    const warning = gainedWarning(knownWarnings, await warningsOf(file));
    if (warning !== undefined) return `clang says: ${warning}`;
    const trial = await run(failing);
    if (!failsAlike(trial, failing, reference !== undefined))
      return `on ${nameOfVariant(failing.job)} it gives: ${trial.symptom ?? 'a pass'}`;
    const passing = reference && (await run(reference));
    if (passing?.symptom !== undefined) return `the reference gives: ${passing.symptom}`;
    if (passing && printsTheSame(passing, trial)) return 'the reference prints the same';
    for (const baseline of sanitized) {
      const checked = await run(baseline, runSanitized);
      if (checked.symptom !== undefined && checked.symptom !== baseline.symptom)
        return `with the sanitizer it gives: ${checked.symptom}`;
      // Output that changes with the filling of the stack comes from an uninitialized variable.
      const mustMatch = reference && passing && printsTheSame(baseline, reference);
      if (mustMatch && !printsTheSame(checked, passing))
        return 'with the sanitizer it prints something else';
    }
    return undefined;
  }

  // These start no tool. Each applies only if the original passes it, as macros can defeat both.
  const quickTests = [
    { objection: 'its brackets do not pair up', holds: hasPairedBrackets },
    {
      objection: 'it has no entry point',
      holds: (text: string) =>
        failing.result.status === 'build-error' || text.includes(entryPointOf(test)),
    },
  ].filter(({ holds }) => holds(readText(test.file)));

  return async (source, signal) => {
    const failed = quickTests.find(({ holds }) => !holds(source.toString()));
    if (failed) return failed.objection;
    return withCopy(engine, failing, source, (file) => objectionTo(file, signal));
  };
}
