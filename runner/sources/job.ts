import type { Build } from '../build/build.ts';
import type { Executor, Launch } from '../platforms/executor.ts';
import type { Selected } from '../run/select.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';

interface JobBase extends Selected {
  /** Another shard owns the result. */
  isBorrowed?: boolean;
  /** For a project's test, gives the ids that a command must select in order to run it again. */
  rerunIds?: () => string[];
}

/** The time in which one variant of a project runs its tests, and no other does. */
export interface Turn {
  begin(): Promise<void>;
  end(): Promise<void>;
}

/** A test on one variant, with the means to get its program and to run it. */
export interface RunnableJob extends JobBase {
  toolchain: Toolchain;
  build: Build;
  executor: Executor;
  turn?: Turn;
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

/** The project's files that the test and its tuple name, as opposed to those that a tool finds. */
export const filesGivenFor = ({ test, variant }: Job): string[] =>
  [
    test.file,
    test.expectation.outputFile,
    test.invocation.stdinFile,
    ...test.sources.files,
    ...(variant.tuple.own?.runtime ?? []),
  ].filter((file) => file !== undefined);

/** Describes how to run the job's program, given the path of the built file. */
export const launchOf = ({ test, variant, executor }: RunnableJob, program: string): Launch => ({
  ...test.invocation,
  executor,
  tuple: variant.tuple,
  program,
});
