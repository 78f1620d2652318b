import type { Build } from '../build/builder.ts';
import { needsLld } from '../build/flags.ts';
import type { Toolchain } from '../build/toolchain.ts';
import { requireEmulator, type Emulator } from '../emulate/emulator.ts';
import { UserError } from '../model/errors.ts';
import { memo } from '../model/memo.ts';
import type { Shard, Suite } from '../model/report.ts';
import type { Tuple } from '../model/tuple.ts';
import { unique } from '../model/words.ts';
import { foreignCpu } from './cpus.ts';
import type { Engine } from './engine.ts';
import { applyDirectives, select, type Selected } from './select.ts';
import { suiteOf } from './suites.ts';
import { Toolchains } from './toolchains.ts';
import { factsOf, type Variant } from './variants.ts';

export interface Runnable extends Selected {
  toolchain: Toolchain;
  emulator: Emulator;
  build: Build;
}

export interface Skipped extends Selected {
  reason: string;
  /** The compiler or CPU that was asked for does not go with the tuple. */
  isUnfit?: boolean;
}

export type Job = Runnable | Skipped;

export interface Plan {
  suites: Suite[];
  jobs: Job[];
  shard: Shard | undefined;
}

export const isSkipped = (job: Job): job is Skipped => 'reason' in job;

/** Settles all that can go wrong before a case is built: the selection, the tools and the flags. */
export async function planRun(engine: Engine): Promise<Plan> {
  const { settings, builder } = engine;
  const toolchains = new Toolchains(engine);
  const emulators = new Map<Tuple, Emulator>();
  const cpuReasons = new Map<Variant, Promise<string | undefined>>();
  const { variants, selected, shard } = await select(settings, ({ tuple, cc }) =>
    toolchains.likelyCompiler(tuple, cc),
  );

  async function planJob(chosen: Selected, isFinal = false): Promise<Job> {
    const { testCase, variant, options, mode } = chosen;
    const { tuple, cc, cpu, opt } = variant;
    if (options.skip !== undefined) return { ...chosen, reason: options.skip };
    const emulator = memo(emulators, tuple, () => requireEmulator(tuple));
    const cpuReason =
      cpu && (await memo(cpuReasons, variant, () => foreignCpu(engine, tuple, cpu)));
    if (cpuReason) return { ...chosen, reason: cpuReason, isUnfit: true };
    const choice = await toolchains.choose(tuple, cc, mode, needsLld(options));
    if ('unfit' in choice) return { ...chosen, reason: choice.unfit, isUnfit: true };
    const { toolchain } = choice;
    // The compiler that works may not be the one that the selectors were first read for.
    if (!isFinal && testCase.directives.some(({ selector }) => selector)) {
      const facts = factsOf(variant, toolchain.compiler, settings.knownTuples);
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

  const jobs = await Promise.all(selected.map((chosen) => planJob(chosen)));
  const unfit = unique(
    jobs
      .filter(isSkipped)
      .filter((job) => job.isUnfit)
      .map((job) => job.reason),
  );
  if (unfit.length > 0 && jobs.every(isSkipped) && !shard) {
    throw new UserError(
      `nothing can run: ${unfit.join('; ')}. Choose a --tuple that goes with --cc and --cpu.`,
    );
  }
  const runnable = jobs.filter((job): job is Runnable => !isSkipped(job));
  const suites = await Promise.all(
    variants.map((variant) => {
      const used = runnable.filter((job) => job.variant === variant).map((job) => job.toolchain);
      return suiteOf(engine.tools, variant, unique(used));
    }),
  );
  return { suites, jobs, shard };
}
