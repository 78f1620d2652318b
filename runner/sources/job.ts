import type { Build, Program } from '../build/build.ts';
import type { BuildRequest } from '../build/method.ts';
import { UserError } from '../model/errors.ts';
import type { BuildFailure, Outcome } from '../model/outcome.ts';
import type { Result } from '../model/result.ts';
import { escapePattern } from '../model/text/words.ts';
import type { Execution, Executor, Launch } from '../platforms/executor.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { Selected } from './rules/selected.ts';

interface JobBase extends Selected {
  source: JobSource;
  /** Without a turn, the job runs beside any other. */
  turn?: Turn;
  /** Another shard owns the result. */
  isBorrowed?: boolean;
  /** It was not chosen itself, and runs for the sake of a test that was. */
  isCompanion?: boolean;
  /** Gives the ids that a command must select to run it again: its own, and those it depends on. */
  rerunIds?: () => string[];
}

/**
 * Some jobs that start in the order of their listing, and whose results must be what they would be if
 * no other turn's jobs ran beside them.
 */
export interface Turn {
  /** How many of them run at once. */
  workers: number;
  /**
   * Calls `runJobs` when the jobs may start, and again if that stint is dropped. `fault` says why they
   * cannot run. Turns count in the order of these calls. With `isWanted`, every stint is early until
   * that resolves, and if it gives false the jobs are dropped for good.
   */
  take(
    runJobs: (stint: Stint, fault: Error | undefined) => Promise<void>,
    isWanted?: Promise<boolean>,
  ): Promise<void>;
}

/** One try at a turn's jobs. */
export interface Stint {
  /** An earlier turn has yet to end, and may still cause this stint to be dropped. */
  readonly isEarly: boolean;
  readonly isDropped: boolean;
  /** Its jobs have private folders and ports, which may be why one fails. */
  readonly isEnclosed: boolean;
  /** An earlier try failed in an enclosure, whose files and ports were just as the real ones are now. */
  readonly wasEnclosureTrue: boolean;
  /** Holds the action back while the stint is early, and forgets it if that is dropped. */
  onceItCounts(action: () => void): void;
  /** Drops the stint if the way in which it was run could be the cause. */
  noteFailure(): void;
  onDrop(listener: () => void): void;
}

/** Corrects what a run showed, before it is judged. Call it while holding a slot. */
export type ExecutionCheck = (execution: Execution) => Promise<Execution>;

/** What a source does for one of its jobs while that is evaluated. */
export interface JobSource {
  /** The words with which `kit-rt test` selects this test alone. */
  selectionOf(job: Job): string[];
  /** Shell commands that run the program by hand. `program` is undefined if it was not built. */
  runCommands(job: RunnableJob, program: Program | undefined): string[];
  /** Plans the same job with other files or flags. Only a source that compiles each test can. */
  withSources?(job: RunnableJob, changes: Partial<BuildRequest>): Promise<RunnableJob>;
  /** The caller must not hold a slot. */
  prepareCheck?(job: RunnableJob): Promise<ExecutionCheck | undefined>;
  /** Whether the tools would refuse the job's flags whatever the code. */
  refusesAnyCode?(job: RunnableJob, failure: BuildFailure): Promise<boolean>;
  /** Gives a clearer summary than the tool's first error. */
  summarize?(job: RunnableJob, failure: BuildFailure): string;
  /** Advice on a failure. It is for those on which `diagnose/hints/` has none. */
  hintFor?(job: RunnableJob, outcome: Outcome, result: Result): string | undefined;
}

/** The code of one variant of a project, for `--coverage`. */
export interface ProjectCode {
  /** Until this time, the build itself may have written among the sources. */
  builtAt: number;
  /** Gives the user's file for one that the compiler read, unless the build made or fetched that. */
  originalOf(file: string): string | undefined;
  /** The objects, libraries and programs, whether or not a test runs them. */
  builtFiles(): string[];
  /** The project's files, whether or not they are built. */
  sourceFiles(): string[];
}

/** A test on one variant, with the means to get its program and to run it. */
export interface RunnableJob extends JobBase {
  toolchain: Toolchain;
  build: Build;
  executor: Executor;
  projectCode?: ProjectCode;
}

export interface SkippedJob extends JobBase {
  reason: string;
  /**
   * The cause is `test` if the test asks to be skipped, `tuple` if the tuple lacks something that
   * the test needs, and `variant` if the chosen compiler or CPU does not suit the tuple.
   */
  cause: 'test' | 'tuple' | 'variant';
}

/** The work that gives one result. */
export type Job = RunnableJob | SkippedJob;

export const isSkipped = (job: Job): job is SkippedJob => 'reason' in job;

export const isRunnable = (job: Job): job is RunnableJob => !isSkipped(job);

/** Whether `--agree` compares the job's output with that of its test's other variants. */
export const mustAgree = (job: Job): boolean =>
  isRunnable(job) && job.test.expectation.mustAgree === true;

export const launchOf = (
  { test: { invocation }, variant, executor }: RunnableJob,
  { file, args }: Pick<Program, 'file' | 'args'>,
): Launch => ({
  ...invocation,
  ...(args && { args: [...args, ...invocation.args] }),
  executor,
  tuple: variant.tuple,
  program: file,
});

/** What the builder is asked for, to get the job's program. */
export const requestOf = ({ test, toolchain, variant }: RunnableJob): BuildRequest => ({
  ...test.sources,
  toolchain,
  opt: variant.opt,
});

/** Plans the same job with other files or flags. */
export function withSources(
  job: RunnableJob,
  changes: Partial<BuildRequest>,
): Promise<RunnableJob> {
  if (job.source.withSources) return job.source.withSources(job, changes);
  throw new UserError(`kit-rt does not compile ${job.key.case} itself, and so cannot change it.`);
}

export const summaryOfBuild = (job: RunnableJob, failure: BuildFailure): string =>
  job.source.summarize?.(job, failure) ?? failure.summary;

export const filterFor = (id: string): string[] => ['--filter', `^${escapePattern(id)}$`];
