import type { Program } from '../../build/build.ts';
import { blameBuild } from '../../diagnose/blame/blame.ts';
import { diagnoseFlaky, diagnoseRun, type JudgedRun } from '../../diagnose/failure.ts';
import type { Trial } from '../../diagnose/hints/symptoms.ts';
import { hintFor } from '../../diagnose/hints/table.ts';
import { unheededFindingIn } from '../../diagnose/hints/unheeded-finding.ts';
import {
  applyXfail,
  judgeBuildFailure,
  type Judgement,
  type UpdateProposal,
} from '../../judge/verdict.ts';
import { Cancelled, undefinedOn, UserError } from '../../model/errors.ts';
import type { BuildFailure, Outcome } from '../../model/outcome.ts';
import { isFailure, type Result } from '../../model/result.ts';
import type { SanitizerFinding } from '../../model/sanitizer.ts';
import type { ProgramSources } from '../../model/test.ts';
import type { Execution, Launch } from '../../platforms/executor.ts';
import { launchOf, summaryOfBuild, withSources, type RunnableJob } from '../../sources/job.ts';
import type { CountedRun, CoverageCollector } from '../coverage/collector.ts';
import type { Engine } from '../engine.ts';
import { judgeInSeries, type SeriesOffer } from './in-series.ts';
import { blameInnerTest, judgeUnityDeath } from './inner-blame.ts';
import { OutputBudget } from './output-budget.ts';
import { ranResult, unbuiltResult } from './result.ts';
import { runAttempts, type AttemptMeans, type AttemptOptions } from './run-attempts.ts';
import { confirmPass } from './second-chance.ts';
import { withoutInheritedValues } from './shell-commands.ts';
import { withProgram, type SlotOptions } from './with-program.ts';

export interface EvaluateOptions extends AttemptOptions, SlotOptions {
  /** The budget that a run's results share. By default the result gets a budget of its own. */
  outputBudget?: OutputBudget;
  series?: SeriesOffer;
  /** Makes all the attempts that the settings ask for, but explains no failure. */
  isUndiagnosed?: boolean;
  coverage?: CoverageCollector;
}

export interface Evaluation extends UpdateProposal {
  result: Result;
  /** What a program that must agree with its other variants printed, if it ended well. */
  printed?: Buffer;
  /** The reason why the program could not be built, if it could not. */
  buildFailure?: BuildFailure;
  /** How the last run was started and how it ended. They are absent if there was none. */
  launch?: Launch;
  outcome?: Outcome;
  finding?: SanitizerFinding;
  /** It did not pass in a series, so a pass counts only if there are this many. */
  passesOwed?: number;
  /** What the run that was judged adds to the coverage. */
  counted?: CountedRun;
}

const isDiagnosed = (
  { isVerdictOnly, isUndiagnosed }: EvaluateOptions,
  { status }: Result,
): boolean => !isVerdictOnly && (status === 'pass' || !isUndiagnosed);

/** Takes one test to its result: gets the program, runs it, judges it, and explains a failure. */
export async function evaluate(
  engine: Engine,
  job: RunnableJob,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const first = await evaluateOnce(engine, job, options);
  return confirmPass(first, first.passesOwed ?? 1, () =>
    evaluateOnce(engine, job, { ...options, series: undefined }),
  );
}

async function evaluateOnce(
  engine: Engine,
  job: RunnableJob,
  options: EvaluateOptions,
): Promise<Evaluation> {
  // Started together, the test's build and any that the check needs can share a batch.
  const [check] = await Promise.all([job.source.prepareCheck?.(job), job.build.prepare()]);
  const evaluation = await withProgram(
    engine,
    job.build,
    (built, folder, slot) =>
      built.kind === 'not-built'
        ? evaluateBuildFailure(engine, job, built)
        : evaluateProgram(engine, job, built, folder, { ...options, check, slot }),
    options,
  );
  const { status } = evaluation.result;
  if (!isDiagnosed(options, evaluation.result) || !isFailure(status) || status === 'xpass')
    return evaluation;
  // A hint may build the test again, which takes slots of its own.
  const hint = await findHint(engine, job, evaluation);
  return { ...evaluation, result: { ...evaluation.result, hint } };
}

function evaluateBuildFailure(
  { settings }: Engine,
  job: RunnableJob,
  buildFailure: BuildFailure,
): Evaluation {
  const verdict = judgeBuildFailure(job.test, {
    ...buildFailure,
    summary: withoutInheritedValues(job, summaryOfBuild(job, buildFailure)),
  });
  const result = unbuiltResult(job, verdict, buildFailure, settings);
  const diagnosis =
    isFailure(verdict.status) && blameBuild(buildFailure.diagnostics, settings.root);
  return { result: { ...result, ...diagnosis }, buildFailure };
}

async function evaluateProgram(
  engine: Engine,
  job: RunnableJob,
  program: Program,
  folder: string,
  options: EvaluateOptions & AttemptMeans,
): Promise<Evaluation> {
  const { outputBudget = new OutputBudget(), series } = options;
  const attempt = (one: RunnableJob): Promise<Judgement<Execution>> =>
    runAttempts(engine, one, program, folder, options);
  const inSeries = series && (await judgeInSeries(job, program, series, attempt));
  options.coverage?.noteBuildOf(job);
  const judgement = inSeries?.judgement ?? (await attempt(job));
  const { steadyOutput, hasVaried, printed, execution } = judgement;
  const counted = options.coverage?.read(job, execution);
  const launch = launchOf(job, program);
  const run = { test: job.test, launch, judgement };
  const judged = ranResult(job, program, judgement, engine.settings, outputBudget);
  if (judged.status !== 'pass') await options.slot.makeOwn();
  const result = isDiagnosed(options, judged)
    ? await explain(engine, judged, run, outputBudget)
    : withoutDiagnosis(judged, run);
  const { outcome, finding } = execution;
  const passesOwed = inSeries?.passesOwed;
  return {
    result,
    steadyOutput,
    hasVaried,
    printed,
    launch,
    outcome,
    finding,
    passesOwed,
    counted,
  };
}

/** With no stack to wait for, any `xfail` applies at once. */
const withoutDiagnosis = (result: Result, { test, judgement }: JudgedRun): Result =>
  judgement.awaitsStack
    ? { ...result, ...applyXfail(result, test.expectation, result.way) }
    : result;

async function explain(
  engine: Engine,
  result: Result,
  run: JudgedRun,
  outputBudget: OutputBudget,
): Promise<Result> {
  const { inner, execution, awaitsStack } = run.judgement;
  if (result.status === 'pass')
    return { ...result, hint: execution.harness?.hint, ...unheededFindingIn(execution) };
  if (result.status === 'flaky') return { ...result, ...(await diagnoseFlaky(engine, run)) };
  if (!isFailure(result.status)) return result;
  const { fullStdout, ...diagnosis } = await diagnoseRun(engine, run);
  const diagnosed = {
    ...result,
    ...diagnosis,
    stdout: outputBudget.keep(fullStdout, true) ?? result.stdout,
  };
  if (!inner) return diagnosed;
  const blamed = execution.finding
    ? diagnosed
    : blameInnerTest(diagnosed, inner, engine.settings.root);
  return awaitsStack ? judgeUnityDeath(blamed, fullStdout, run.test) : blamed;
}

async function findHint(
  engine: Engine,
  job: RunnableJob,
  evaluation: Evaluation,
): Promise<string | undefined> {
  const { result, launch, finding, buildFailure, outcome = buildFailure } = evaluation;
  if (!outcome) return undefined;
  const advice =
    (await hintFor({
      test: job.test,
      tuple: job.variant.tuple,
      result,
      launch,
      outcome,
      finding,
      settings: engine.settings,
      toolRunner: engine.toolRunner,
      retry:
        job.source.withSources &&
        ((changes, wantsStrace) =>
          // Where the retry cannot be made, the failure is still reported, only without the hint.
          tryChanged(engine, job, changes, wantsStrace).catch(undefinedOn(Cancelled, UserError))),
    })) ?? job.source.hintFor?.(job, outcome, result);
  const log = buildFailure?.log;
  if (log === undefined) return advice;
  return advice === undefined ? `the full log is ${log}` : `${advice}. The full log is ${log}`;
}

/** Lets a hint check its guess, by running the job again with other flags or with a log. */
async function tryChanged(
  engine: Engine,
  job: RunnableJob,
  changes: Partial<ProgramSources>,
  wantsStrace: boolean,
): Promise<Trial> {
  const changed = await withSources(job, changes);
  const confined = { ...changed, executor: { ...changed.executor, isConfined: true } };
  const options = { isVerdictOnly: true, isUrgent: true, wantsStrace };
  const { result, finding } = await evaluate(engine, confined, options);
  return { hasPassed: result.status === 'pass', finding, strace: result.strace ?? '' };
}
