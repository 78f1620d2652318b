import { Builder } from '../build/builder.ts';
import type { InputsByBuild } from '../build/inputs/ledger.ts';
import type { Settings } from '../config/settings.ts';
import { StackReader } from '../diagnose/stacks/reader.ts';
import { Cache } from '../host/cache/cache.ts';
import { Slots } from '../host/process/slots.ts';
import { withWorkspace } from '../host/process/workspace.ts';
import { WorkerPool } from '../host/worker-pool.ts';
import { UserError } from '../model/errors.ts';
import { LONGEST_SERIES } from '../platforms/executor.ts';
import type { SourceContext } from '../sources/context.ts';
import { ToolchainChooser } from '../toolchain/chooser.ts';
import { ToolRunner } from '../toolchain/tool-runner.ts';
import { probe, probeSanitizer } from './probe.ts';

/** The services that a command uses to plan, build and run tests. Each run has its own engine. */
export interface Engine extends SourceContext {
  workers: WorkerPool;
  stackReader: StackReader;
}

export interface EngineOptions {
  /** Stops the work and ends every child process. */
  signal?: AbortSignal;
  /** Receives warnings, which do not stop the work. */
  warn?: (message: string) => void;
  showProgress?: SourceContext['showProgress'];
  /** Whether to keep a supervisor that has to be built. By default it is kept if the cache is on. */
  keepsSupervisor?: boolean;
  /** The files that earlier builds read. `--watch` keeps them, as the cache may be off. */
  earlierInputs?: InputsByBuild;
}

/** While one series of quick tests runs on each core, the next waits in the supervisor's queue. */
const QUEUED_PER_WORKER = 2 * LONGEST_SERIES;

/** Opens an engine for `work`, and afterwards ends its processes and removes its scratch folder. */
export async function withEngine<T>(
  settings: Settings,
  {
    signal,
    warn = () => {},
    showProgress = () => {},
    earlierInputs,
    keepsSupervisor,
  }: EngineOptions,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  if (process.platform !== 'linux')
    throw new UserError('qemu-user runs only on Linux. Use the Docker image, or WSL on Windows.');
  const cache = new Cache(settings.cacheDir, settings.cacheBytes, warn);
  try {
    return await withWorkspace(
      async (workspace) => {
        const slots = new Slots(settings.jobs, QUEUED_PER_WORKER * settings.jobs);
        const toolRunner = new ToolRunner(
          workspace,
          cache,
          settings.root,
          settings.buildTimeoutMs,
          showProgress,
        );
        const builder = new Builder(toolRunner, slots, settings.plain, {
          isOn: Boolean(settings.cacheDir ?? earlierInputs ?? settings.shard),
          memory: earlierInputs,
        });
        const workers = new WorkerPool(settings.jobs);
        const engine: Engine = {
          settings,
          workspace,
          cache,
          slots,
          testFolders: new Slots(
            2 * settings.jobs,
            (QUEUED_PER_WORKER + LONGEST_SERIES) * settings.jobs,
          ),
          toolRunner,
          builder,
          warn,
          showProgress,
          startedAt: Date.now(),
          toolchains: new ToolchainChooser(
            toolRunner,
            settings.jobs,
            (toolchain, executor) => probe(engine, toolchain, executor),
            settings.tuples,
          ),
          probeSanitizer: (sanitizer, toolchain) => probeSanitizer(engine, sanitizer, toolchain),
          workers,
          stackReader: new StackReader(workspace, workers, settings),
        };
        try {
          return await work(engine);
        } finally {
          await workers.close();
        }
      },
      { signal, keepsSupervisor: keepsSupervisor ?? settings.cacheDir !== undefined },
    );
  } finally {
    cache.flush();
  }
}
