import path from 'node:path';
import { hasCpp, prefersLld } from '../../build/compiler-flags.ts';
import type { BuildRequest } from '../../build/method.ts';
import { argumentFor } from '../../host/files/paths.ts';
import { shownCommand } from '../../host/inherited.ts';
import { memo } from '../../model/collections.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import type { Variant } from '../../model/variant.ts';
import type { Executor } from '../../platforms/executor.ts';
import { commandLineOf } from '../../platforms/start.ts';
import { executorFor } from '../../toolchain/executors.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import type { SourceContext } from '../context.ts';
import { whyCpuIsForeign } from '../cpus.ts';
import {
  filterFor,
  launchOf,
  type ExecutionCheck,
  type Job,
  type JobSource,
  type RunnableJob,
  type SkippedJob,
} from '../job.ts';
import { selectOn, type Selected } from '../rules/selected.ts';
import { selectorWordsOf } from '../rules/variants.ts';
import { summarizeBuild } from './build-summary.ts';
import { prepareLineStatusCheck } from './line-status.ts';
import { whyPeerIsUnfit } from './peers.ts';
import { flagChecker } from './refused-flags.ts';

/** Plans the jobs of cases, and serves them while they are evaluated. */
export class CaseJobs implements JobSource {
  readonly refusesAnyCode: JobSource['refusesAnyCode'];
  readonly #context: SourceContext;
  readonly #cpuReasons = new Map<Variant, Promise<string | undefined>>();
  readonly #executors = new Map<Toolchain, Map<string, Promise<Executor>>>();

  constructor(context: SourceContext) {
    this.#context = context;
    this.refusesAnyCode = flagChecker(context);
  }

  /** Chooses the case's tools and plans its build, or gives the reason to skip it. */
  async jobFor(selected: Selected, isCompilerKnown = false): Promise<Job> {
    const context = this.#context;
    const { settings, toolchains } = context;
    const { found, variant, test, tupleLimit } = selected;
    const { tuple, cc, cpu } = variant;
    const skipped = (cause: SkippedJob['cause'], reason: string): Job => ({
      ...selected,
      source: this,
      cause,
      reason,
    });
    if (test.skip !== undefined) return skipped('test', test.skip);
    if (tupleLimit !== undefined) return skipped('tuple', tupleLimit);
    const cpuReason =
      cpu && (await memo(this.#cpuReasons, variant, () => whyCpuIsForeign(context, tuple, cpu)));
    if (cpuReason) return skipped('variant', cpuReason);
    const choice = await toolchains.choose(tuple, cc, test.mode, prefersLld(test.sources));
    if ('unfit' in choice) return skipped(choice.cause, choice.unfit);
    const { toolchain } = choice;
    // Selectors were matched against the likeliest compiler, but probing may have chosen another,
    // so they are matched again.
    if (!isCompilerKnown && found.rules.some(({ selector }) => selector)) {
      const qemu = await toolchains.qemuVersion(tuple);
      const words = selectorWordsOf(variant, toolchain.compiler, settings, qemu);
      return this.jobFor(selectOn(found, variant, words, settings), true);
    }
    const peerReason = await whyPeerIsUnfit(context, selected);
    if (peerReason) return skipped('variant', peerReason);
    const noCpp = hasCpp(test.sources.files) && (await toolchains.whyNoCpp(toolchain));
    return noCpp ? skipped('tuple', noCpp) : this.jobWith(toolchain, selected);
  }

  /** Plans the case with a toolchain that is known to suit it. */
  async jobWith(toolchain: Toolchain, selected: Selected): Promise<RunnableJob> {
    const { toolRunner, builder } = this.#context;
    const { sources } = selected.test;
    const executor = await memo(
      memo(this.#executors, toolchain, () => new Map<string, Promise<Executor>>()),
      `${sources.isDynamic} ${sources.sanitizers?.join()}`,
      () => executorFor(toolRunner, toolchain, sources),
    );
    const build = await builder.plan({ toolchain, opt: selected.variant.opt, ...sources });
    return { ...selected, source: this, toolchain, build, executor };
  }

  withSources(job: RunnableJob, changes: Partial<BuildRequest>): Promise<RunnableJob> {
    const test = { ...job.test, sources: { ...job.test.sources, ...changes } };
    return this.jobWith(job.toolchain, { ...job, test });
  }

  selectionOf({ test }: Job): string[] {
    const { cwd, programs } = this.#context.settings;
    const file = argumentFor(cwd, test.file);
    const isElsewhere = test.isBundled && file !== test.id + path.extname(file);
    if (isElsewhere) return ['--bundled', ...filterFor(test.id)];
    const isShared = programs.some(({ files }) => files.includes(test.file));
    return [file, ...(isShared ? filterFor(test.id) : [])];
  }

  runCommands(job: RunnableJob): string[] {
    const { env, stdinFile } = job.test.invocation;
    const command = commandLineOf(launchOf(job, { file: './program' }));
    const words = [['env', '-i', ...env.map((pair) => pair.join('=')), ...command]];
    if (stdinFile !== undefined)
      words.push([path.relative(this.#context.settings.root, stdinFile)]);
    return [words.map(shownCommand).join(' < ')];
  }

  prepareCheck(job: RunnableJob): Promise<ExecutionCheck | undefined> {
    return prepareLineStatusCheck(this.#context, job);
  }

  summarize({ test, variant }: RunnableJob, failure: BuildFailure): string {
    return summarizeBuild(test, variant.tuple, failure);
  }
}
