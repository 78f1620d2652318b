import { writeFileSync } from 'node:fs';
import type { Program } from '../../build/build.ts';
import { frameworksIn } from '../../build/frameworks.ts';
import { unheededFindingIn } from '../../diagnose/hints/unheeded-finding.ts';
import type { InnerJudge } from '../../judge/inner-tests.ts';
import { readBytes } from '../../host/files/files.ts';
import { runFolderIn } from '../../host/process/test-folders.ts';
import { removeTree } from '../../host/process/workspace.ts';
import {
  applyXfail,
  judgeBuildFailure,
  judgeCancelled,
  judgeProgram,
} from '../../judge/verdict.ts';
import { Cancelled } from '../../model/errors.ts';
import type { BuildFailure, Outcome } from '../../model/outcome.ts';
import { isFailure, type Result } from '../../model/result.ts';
import type { SanitizerFinding } from '../../model/sanitizer.ts';
import { StreamCapture } from '../../model/stream-capture.ts';
import { runConfined } from '../../platforms/confined-run.ts';
import type { Launch } from '../../platforms/executor.ts';
import { prepareLineStatusCheck, type LineStatusCheck } from '../../sources/cases/line-status.ts';
import { launchOf, type RunnableJob } from '../../sources/job.ts';
import type { Engine } from '../engine.ts';
import type { UpdateProposal } from '../update/update.ts';
import type { AttemptRules, RunOnce } from '../../judge/attempts.ts';
import { OutputBudget } from './output-budget.ts';
import { bareResult, ranResult, unbuiltResult } from './result.ts';
import { withoutInheritedValues } from './shell-commands.ts';

export interface EvaluateOptions {
  /** Is called when the program is built and about to run. */
  onStart?: () => void;
  /** The budget that a run's results share. By default the result gets a budget of its own. */
  outputBudget?: OutputBudget;
  /** Runs the program once whatever the settings say, and does not diagnose a failed run. */
  isVerdictOnly?: boolean;
  /** Logs the system calls of a run that is only for its verdict. */
  wantsStrace?: boolean;
  /** Goes ahead of the jobs that wait, because a result is held back for this. */
  isUrgent?: boolean;
  /**
   * Runs the built program in place of the judged run, as `debug` does. The result is then
   * `cancelled`.
   */
  takeOver?: (launch: Launch) => Promise<void>;
}

export interface Evaluation extends UpdateProposal {
  result: Result;
  /** What a program that must agree with its other variants printed, if it ended well. */
  printed?: Buffer;
  /** The reason why the program could not be built, if it could not. */
  buildFailure?: BuildFailure;
  /** How the last run ended. It is absent if there was none. */
  outcome?: Outcome;
  finding?: SanitizerFinding;
}

const ONCE: AttemptRules = { repeat: 1, retries: 0, update: false };

/** How the runtime marks an address in the output, for kit-rt to replace with a function's name. */
const ADDRESS_MARKUP = '{{kit:';

/** Takes one test to its result: gets the program, runs it, judges it, and explains a failure. */
export async function evaluate(
  engine: Engine,
  job: RunnableJob,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const evaluation = await evaluateInSlot(engine, job, options);
  const { result, finding, buildFailure, outcome = buildFailure } = evaluation;
  if (options.isVerdictOnly || !outcome || !isFailure(result.status) || result.status === 'xpass')
    return evaluation;
  // A hint may build the test again, which takes slots of its own.
  const { hintFor } = await import('../../diagnose/hints/table.ts');
  const { retrierOf } = await import('./retry.ts');
  const hint = await hintFor({
    test: job.test,
    tuple: job.variant.tuple,
    result,
    outcome,
    finding,
    settings: engine.settings,
    snapshot: engine.toolRunner.snapshot,
    retry: retrierOf(engine, job, (changed, wantsStrace) =>
      evaluateInSlot(engine, changed, { isVerdictOnly: true, isUrgent: true, wantsStrace }),
    ),
  });
  return { ...evaluation, result: { ...result, hint } };
}

async function evaluateInSlot(
  engine: Engine,
  job: RunnableJob,
  options: EvaluateOptions,
): Promise<Evaluation> {
  const { workspace, testFolders, slots, settings } = engine;
  const [checkLineStatus] = await Promise.all([
    prepareLineStatusCheck(engine, job),
    job.build.prepare(),
  ]);
  const work = async (): Promise<Evaluation> => {
    if (workspace.isCancelled) throw new Cancelled();
    return testFolders.use(async (folder) => {
      const built = await job.build.finish(folder);
      if (built.kind === 'not-built') return await evaluateBuildFailure(engine, job, built);
      if (!options.takeOver)
        return await evaluateProgram(engine, job, built, folder, {
          ...options,
          checkLineStatus,
        });
      await options.takeOver(launchOf(job, built.file));
      return { result: bareResult(job, judgeCancelled('the run was not judged'), settings) };
    });
  };
  return slots.use('run', work, options.isUrgent);
}

async function evaluateBuildFailure(
  { settings }: Engine,
  job: RunnableJob,
  buildFailure: BuildFailure,
): Promise<Evaluation> {
  const { test } = job;
  // These are imported on demand, so that a run in which everything passes starts sooner.
  const { summarizeBuild } = await import('../../sources/cases/build-summary.ts');
  const { blameBuild } = await import('../../diagnose/blame/blame.ts');
  const verdict = judgeBuildFailure(test, {
    ...buildFailure,
    summary: withoutInheritedValues(job, summarizeBuild(test, buildFailure)),
  });
  const result = unbuiltResult(job, verdict, buildFailure, settings);
  if (!isFailure(verdict.status)) return { result, buildFailure };
  const diagnosis = blameBuild(buildFailure.diagnostics, settings.root);
  return { result: { ...result, ...diagnosis }, buildFailure };
}

/** Returns undefined for a case that has no framework and was given no protocol. */
async function findInnerJudge(
  { settings: { root }, workspace }: Engine,
  job: RunnableJob,
  { file, frameworks }: Program,
  folder: string,
): Promise<InnerJudge | undefined> {
  const { test } = job;
  if (test.protocol === 'none') return undefined;
  // A project's command may start programs that have one.
  if (!test.protocol && !test.project && frameworks.length === 0) return undefined;
  const { innerJudgeFor } = await import('../../judge/inner-tests.ts');
  return innerJudgeFor({
    test,
    launch: launchOf(job, file),
    frameworks,
    frameworksIn,
    root,
    folder,
    runConfined: (launch) => runConfined(workspace, launch),
  });
}

async function evaluateProgram(
  engine: Engine,
  job: RunnableJob,
  program: Program,
  folder: string,
  {
    onStart,
    outputBudget = new OutputBudget(),
    isVerdictOnly,
    wantsStrace,
    checkLineStatus,
  }: EvaluateOptions & { checkLineStatus?: LineStatusCheck },
): Promise<Evaluation> {
  const { settings, workspace, stackReader } = engine;
  const { test, executor } = job;
  const launch = launchOf(job, program.file);
  const innerJudge = await findInnerJudge(engine, job, program, folder);
  const { xfail, ending } = test.expectation;
  const mayNeedStacks =
    !isVerdictOnly && (xfail === undefined || !!innerJudge) && ending?.kind !== 'signal';
  // A core would hold AddressSanitizer's shadow, which is gigabytes of memory.
  const mayLeaveCore = !program.mayChangeFolder && !test.sources.sanitizers?.includes('address');

  // A case can alter or remove its own program, which a later attempt must get as it was built.
  const mayRunAgain = !test.project && (settings.repeat > 1 || settings.retries > 0);
  const asBuilt = mayRunAgain ? readBytes(program.file) : undefined;

  const judgedLaunch = { ...launch, env: [...launch.env, ...(innerJudge?.env ?? [])] };

  const runOnce: RunOnce = async (attempt, stdoutLimit) => {
    if (attempt === 1) onStart?.();
    if (attempt > 1) removeTree(runFolderIn(folder, attempt - 1));
    if (attempt > 1 && asBuilt) restore(program.file, asBuilt);
    const ran = await executor.run(workspace, judgedLaunch, {
      folder: runFolderIn(folder, attempt),
      reportsStatus: program.reportsStatus,
      isHosted: test.mode === 'hosted',
      wanted: {
        core: mayNeedStacks && mayLeaveCore,
        strace: isVerdictOnly ? wantsStrace : settings.strace,
      },
      stdoutLimit,
    });
    const execution = (await checkLineStatus?.(ran)) ?? ran;
    const { stdout } = execution;
    if (test.project || !stdout.isWhole || !stdout.bytes().includes(ADDRESS_MARKUP))
      return execution;
    const { nameAddresses } = await import('../../diagnose/stacks/markup.ts');
    const named = await nameAddresses(workspace, stdout.bytes(), program.file);
    return { ...execution, stdout: StreamCapture.of(named) };
  };

  const judgement = await judgeProgram(
    test,
    isVerdictOnly ? ONCE : settings,
    settings.root,
    runOnce,
    innerJudge,
  );
  const { steadyOutput, hasVaried, printed, inner, execution } = judgement;
  const result = ranResult(job, program, judgement, settings, outputBudget);
  const { outcome, finding } = execution;
  const ran = { steadyOutput, hasVaried, printed, outcome, finding };
  if (result.status === 'pass')
    return { ...ran, result: { ...result, ...unheededFindingIn(test, execution) } };
  if (result.status === 'flaky') {
    const { diagnoseFlaky } = await import('../../diagnose/failure.ts');
    const diagnosis = await diagnoseFlaky({ test, launch, judgement }, settings.root, stackReader);
    return { ...ran, result: { ...result, ...diagnosis } };
  }
  if (isVerdictOnly && judgement.awaitsStack)
    return { ...ran, result: { ...result, ...applyXfail(result, test.expectation, result.way) } };
  if (isVerdictOnly || !isFailure(result.status)) return { ...ran, result };
  const { diagnoseRun } = await import('../../diagnose/failure.ts');
  const { fullStdout, ...diagnosis } = await diagnoseRun(
    { test, launch, judgement },
    settings.root,
    stackReader,
  );
  const stdout = outputBudget.keep(fullStdout, true) ?? result.stdout;
  const diagnosed = { ...result, ...diagnosis, stdout };
  if (!inner) return { ...ran, result: diagnosed };
  const { blameInnerTest, judgeUnityDeath } = await import('./inner-blame.ts');
  const blamed = finding ? diagnosed : blameInnerTest(diagnosed, inner, settings.root);
  return {
    ...ran,
    result: judgement.awaitsStack ? judgeUnityDeath(blamed, fullStdout, test) : blamed,
  };
}

function restore(program: string, bytes: Buffer): void {
  removeTree(program);
  writeFileSync(program, bytes, { mode: 0o755 });
}
