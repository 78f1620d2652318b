// Establishes how a case fails, and where it does not, before `reduce` or `bisect` starts.
import type { Settings } from '../config/settings.ts';
import { outputMatches } from '../judge/expected-output.ts';
import { undefinedOn, UserError } from '../model/errors.ts';
import type { Tuple } from '../model/tuple.ts';
import type { Engine } from '../run/engine.ts';
import { readExpected } from '../run/evaluate/run-attempts.ts';
import { planRun } from '../run/plan.ts';
import { isRunnable, type RunnableJob } from '../sources/job.ts';
import { nameOfVariant, requireVerdict, runTrial, type TrialRun } from './trial.ts';

/** A variant of the case, with how the unchanged case went there. */
export interface Baseline extends TrialRun {
  job: RunnableJob;
}

export const WRONG_OUTPUT_SYMPTOM = 'wrong output';

/** Whether the trial ended well and printed what the job's expected-output file holds, if any. */
export function meetsExpectation({ settings }: Engine, job: RunnableJob, trial: TrialRun): boolean {
  const { outputFile } = job.test.expectation;
  if (trial.symptom !== undefined) return false;
  if (outputFile === undefined || !trial.printed) return true;
  return outputMatches(readExpected(outputFile, settings.root), trial.printed);
}

export const printsTheSame = (a: TrialRun, b: TrialRun): boolean =>
  a.printed !== undefined && b.printed !== undefined && a.printed.equals(b.printed);

/** Runs the case as it is. Throws if it passes, unless `--agree` may yet find its output wrong. */
export async function baselineOf(engine: Engine, job: RunnableJob): Promise<Baseline> {
  if (job.test.expectation.ending?.kind === 'build-error')
    throw new UserError(
      `${job.key.case} expects a build error, so no variant runs it. Remove its "build-error" directive first.`,
    );
  const trial = await runTrial(engine, job);
  requireVerdict(job, trial);
  if (meetsExpectation(engine, job, trial) && !job.test.expectation.mustAgree)
    throw new UserError(
      `${job.key.case} passes on ${nameOfVariant(job)}. Give the --tuple, --opt and other options with which it fails, or --agree if it prints the wrong thing.`,
    );
  return { ...trial, job };
}

/** Plans the same case on another tuple or level. Gives undefined if it cannot run there. */
export async function jobOn(
  engine: Engine,
  { key, variant }: RunnableJob,
  tuple: Tuple,
  opt: string,
  ccs = engine.settings.ccs,
): Promise<RunnableJob | undefined> {
  // --cpu names a CPU of the job's own tuple, which another tuple's emulator would not know.
  const cpus = tuple === variant.tuple ? engine.settings.cpus : [];
  const settings: Settings = { ...engine.settings, tuples: [tuple], opts: [opt], ccs, cpus };
  // Planning fails for a tuple that is not installed, and the caller then tries another.
  const plan = await planRun({ ...engine, settings, warn: () => {} }).catch(undefinedOn(UserError));
  return plan?.jobs.filter(isRunnable).find((job) => job.key.case === key.case);
}

/**
 * Lists where the case might pass, best first. Tuples with the same traits come before the others,
 * because a reduction can slide into any difference between the two, such as the size of `long`.
 */
function placesToTry({ variant: { tuple, opt } }: RunnableJob, { knownTuples }: Settings): Tuple[] {
  const distance = (other: Tuple): number =>
    [...tuple.traits, ...other.traits].filter(
      (trait) => tuple.traits.includes(trait) !== other.traits.includes(trait),
    ).length;
  const others = knownTuples.filter(
    (other) => other.name !== tuple.name && (!other.board || tuple.board),
  );
  return [...(opt === '0' ? [] : [tuple]), ...others.toSorted((a, b) => distance(a) - distance(b))];
}

/**
 * Finds a variant at O0 on which the case passes: the same tuple, or else another. If the case ends
 * well on the failing variant too, the reference must also print something else.
 */
export async function findReference(
  engine: Engine,
  failing: Baseline,
): Promise<Baseline | undefined> {
  const { settings, showProgress } = engine;
  for (const tuple of placesToTry(failing.job, settings)) {
    showProgress(`looking for a variant that passes: ${tuple.name} O0`);
    // A compiler that was chosen with --cc may know only the failing tuple.
    const job =
      (await jobOn(engine, failing.job, tuple, '0')) ??
      (settings.ccs.length > 0 ? await jobOn(engine, failing.job, tuple, '0', []) : undefined);
    if (!job) continue;
    const trial = await runTrial(engine, job);
    if (meetsExpectation(engine, job, trial) && !printsTheSame(trial, failing))
      return { ...trial, job };
  }
  return undefined;
}
