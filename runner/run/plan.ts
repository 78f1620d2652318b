import { hasCpp, prefersLld } from '../build/compiler-flags.ts';
import { memo, unique } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import type { Shard, VariantInfo } from '../model/report.ts';
import type { Variant } from '../model/variant.ts';
import type { Executor } from '../platforms/executor.ts';
import { warnOfIdlePeer, whyPeerIsUnfit } from '../sources/cases/peers.ts';
import { otherInputsOf, recordShard } from '../sources/cases/shard-record.ts';
import type { PlanContext } from '../sources/context.ts';
import { whyCpuIsForeign } from '../sources/cpus.ts';
import { isRunnable, isSkipped, type Job, type SkippedJob } from '../sources/job.ts';
import { selectorWordsOf } from '../sources/rules/variants.ts';
import { requireSanitizers } from '../sources/sanitizers.ts';
import type { SourceScan } from '../sources/tree/project-files.ts';
import { executorFor } from '../toolchain/executors.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import { selectOn, selectTests, type Selected } from './select.ts';
import { absentVotersOf } from './update/absent-voters.ts';
import { variantInfoOf } from './variant-info.ts';

export interface Plan {
  suites: VariantInfo[];
  jobs: Job[];
  /** The ids of all the tests that were found, selected or not. */
  ids: string[];
  /**
   * The jobs with expected output that `--failed` or `--shard` left out. `--update` runs them
   * before it rewrites a file that they share. Without `--update`, the list is empty.
   */
  leftOutJobs: Job[];
  shard: Shard | undefined;
  /** Completes the shard's record with the files that the run has turned out to read. */
  shardAfterRun: () => Shard | undefined;
  projectFiles?: ProjectFiles;
}

/** The files of a CMake or Meson project. */
export interface ProjectFiles {
  scan: () => SourceScan;
  /** The project's files that its builds read. */
  inputs: () => string[];
}

/**
 * Selects the tests, chooses their tools and plans their builds, so that any error in the
 * selection, tools or flags shows before a case is built.
 */
export async function planRun(context: PlanContext): Promise<Plan> {
  const { settings, toolchains, builder } = context;
  if (settings.project)
    return (await import('../sources/tree/tree-source.ts')).planProject(context, settings.project);
  const staticExecutors = new Map<Toolchain, Promise<Executor>>();
  const dynamicExecutors = new Map<Toolchain, Promise<Executor>>();
  const cpuReasons = new Map<Variant, Promise<string | undefined>>();
  const selection = await selectTests(context);
  const { variants, ids, selected, leftOut, allShards } = selection;

  async function planJob(chosen: Selected, isCompilerKnown = false): Promise<Job> {
    const { found, variant, test, tupleLimit } = chosen;
    const { tuple, cc, cpu, opt } = variant;
    const skipped = (cause: SkippedJob['cause'], reason: string): Job => ({
      ...chosen,
      cause,
      reason,
    });
    if (test.skip !== undefined) return skipped('test', test.skip);
    if (tupleLimit !== undefined) return skipped('tuple', tupleLimit);
    const cpuReason =
      cpu && (await memo(cpuReasons, variant, () => whyCpuIsForeign(context, tuple, cpu)));
    if (cpuReason) return skipped('variant', cpuReason);
    const choice = await toolchains.choose(tuple, cc, test.mode, prefersLld(test.sources));
    if ('unfit' in choice) return skipped(choice.cause, choice.unfit);
    const { toolchain } = choice;
    // Selectors were matched against the likeliest compiler, but probing may have chosen another,
    // so they are matched again.
    if (!isCompilerKnown && found.rules.some(({ selector }) => selector)) {
      const qemu = await toolchains.qemuVersion(tuple);
      const words = selectorWordsOf(variant, toolchain.compiler, settings, qemu);
      return planJob(selectOn(found, variant, words, settings), true);
    }
    const peerReason = await whyPeerIsUnfit(context, chosen);
    if (peerReason) return skipped('variant', peerReason);
    const noCpp = hasCpp(test.sources.files) && (await toolchains.whyNoCpp(toolchain));
    if (noCpp) return skipped('tuple', noCpp);
    const executor = await memo(
      test.sources.isDynamic ? dynamicExecutors : staticExecutors,
      toolchain,
      () => executorFor(context.toolRunner, toolchain, test.sources),
    );
    const build = await builder.plan({ toolchain, opt, ...test.sources });
    return { ...chosen, toolchain, build, executor };
  }

  const planned = new Map<Selected, Promise<Job>>();
  const planAll = (some: Selected[]): Promise<Job[]> =>
    Promise.all(some.map((chosen) => memo(planned, chosen, () => planJob(chosen))));
  const jobs = await planAll(selected);
  const unfit = unique(
    jobs
      .filter(isSkipped)
      .filter((job) => job.cause === 'variant')
      .map((job) => job.reason),
  );
  if (unfit.length > 0 && jobs.every(isSkipped) && !allShards) {
    throw new UserError(
      `nothing can run: ${unfit.join('; ')}. Choose a --tuple that goes with --cc and --cpu.`,
    );
  }
  warnOfIdlePeer(context, [...selected, ...leftOut]);
  const runnable = jobs.filter(isRunnable);
  await requireSanitizers(
    context,
    runnable.map((job) => job.toolchain),
  );
  const suites = await Promise.all(
    variants.map((variant) => {
      const own = runnable.filter((job) => job.variant === variant);
      const peerCc = own.map((job) => job.test.sources.peerCc).find(Boolean);
      return variantInfoOf(context, variant, unique(own.map((job) => job.toolchain)), peerCc);
    }),
  );
  const leftOutJobs = await planAll(settings.update ? absentVotersOf(selection, context) : []);
  const shard = allShards && (await recordShard(context, await planAll(allShards)));
  const shardAfterRun = (): Shard | undefined =>
    shard && { ...shard, otherInputs: otherInputsOf(context, shard, jobs) };
  return { suites, jobs, ids, leftOutJobs, shard, shardAfterRun };
}
