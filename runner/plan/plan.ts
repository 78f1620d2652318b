import { needsLld } from '../build/compiler-flags.ts';
import { requireEmulator, type Emulator } from '../execute/find-executor.ts';
import { UserError } from '../model/errors.ts';
import { memo } from '../model/collections.ts';
import type { Shard, VariantInfo } from '../model/report.ts';
import type { Tuple } from '../model/tuple.ts';
import { unique } from '../model/text/words.ts';
import { foreignCpu } from './cpus.ts';
import type { Engine } from '../run/engine.ts';
import { isRunnable, isSkipped, type Job } from './job.ts';
import { applyDirectives, selectTests, type Selected } from './select.ts';
import { recordShard } from './shard-record.ts';
import { variantInfoOf } from './variant-info.ts';
import { ToolchainChooser } from '../toolchain/chooser.ts';
import { selectorWordsOf, type Variant } from './variants.ts';

export interface Plan {
  suites: VariantInfo[];
  jobs: Job[];
  /** With `--update`, what `--failed` and `--shard` left out. It still has a say in the files. */
  absentVoters: Job[];
  shard: Shard | undefined;
}

/** Settles all that can go wrong before a case is built: the selection, the tools and the flags. */
export async function planRun(engine: Engine): Promise<Plan> {
  const { settings, builder } = engine;
  const toolchains = new ToolchainChooser(engine);
  const emulators = new Map<Tuple, Emulator>();
  const cpuReasons = new Map<Variant, Promise<string | undefined>>();
  const { variants, selected, leftOut, dealt } = await selectTests(
    settings,
    ({ tuple, cc }) => toolchains.likelyCompiler(tuple, cc),
    engine.warn,
  );

  async function planJob(chosen: Selected, isFinal = false): Promise<Job> {
    const { testCase, variant, options, mode } = chosen;
    const { tuple, cc, cpu, opt } = variant;
    if (options.skip !== undefined) return { ...chosen, reason: options.skip };
    if (chosen.lack !== undefined) return { ...chosen, reason: chosen.lack };
    const emulator = memo(emulators, tuple, () => requireEmulator(tuple));
    const cpuReason =
      cpu && (await memo(cpuReasons, variant, () => foreignCpu(engine, tuple, cpu)));
    if (cpuReason) return { ...chosen, reason: cpuReason, isUnfit: true };
    const choice = await toolchains.choose(tuple, cc, mode, needsLld(options));
    if ('unfit' in choice) return { ...chosen, reason: choice.unfit, isUnfit: true };
    const { toolchain } = choice;
    // The compiler that works may not be the one that the selectors were first read for.
    if (!isFinal && testCase.directives.some(({ selector }) => selector)) {
      const facts = selectorWordsOf(variant, toolchain.compiler, settings.knownTuples);
      return planJob(applyDirectives(testCase, variant, facts, settings), true);
    }
    const { cflags, ldflags, sources } = options;
    const build = await builder.plan({
      toolchain,
      opt,
      files: [testCase.file, ...sources],
      cflags,
      ldflags,
    });
    return { ...chosen, toolchain, emulator, build };
  }

  const planned = new Map<Selected, Promise<Job>>();
  const planAll = (some: Selected[]): Promise<Job[]> =>
    Promise.all(some.map((chosen) => memo(planned, chosen, () => planJob(chosen))));
  const jobs = await planAll(selected);
  const unfit = unique(
    jobs
      .filter(isSkipped)
      .filter((job) => job.isUnfit)
      .map((job) => job.reason),
  );
  if (unfit.length > 0 && jobs.every(isSkipped) && !dealt) {
    throw new UserError(
      `nothing can run: ${unfit.join('; ')}. Choose a --tuple that goes with --cc and --cpu.`,
    );
  }
  const runnable = jobs.filter(isRunnable);
  const suites = await Promise.all(
    variants.map((variant) => {
      const used = runnable.filter((job) => job.variant === variant).map((job) => job.toolchain);
      return variantInfoOf(engine, variant, unique(used));
    }),
  );
  const absentVoters = await planAll(
    settings.update ? leftOut.filter(({ testCase }) => testCase.expectedFile) : [],
  );
  const shard = dealt && (await recordShard(engine, await planAll(dealt)));
  return { suites, jobs, absentVoters, shard };
}
