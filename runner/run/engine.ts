import { Builder } from '../build/builder.ts';
import type { InputsByBuild } from '../build/inputs/ledger.ts';
import { ToolRunner } from '../toolchain/tool-runner.ts';
import { Cache } from '../host/cache/cache.ts';
import { Slots } from '../host/process/slots.ts';
import { withWorkspace, type Workspace } from '../host/process/workspace.ts';
import { UserError } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';

/** What a command builds and runs with. */
export interface Engine {
  settings: Settings;
  workspace: Workspace;
  cache: Cache;
  slots: Slots;
  toolRunner: ToolRunner;
  builder: Builder;
  warn: (message: string) => void;
}

export interface EngineOptions {
  /** Stops the work and ends every child process. */
  signal?: AbortSignal;
  /** Hears of trouble that does not stop the work. */
  warn?: (message: string) => void;
  /** What the builds of earlier runs read. `--watch` keeps it, since it may run with no cache. */
  earlierInputs?: InputsByBuild;
}

export async function withEngine<T>(
  settings: Settings,
  { signal, warn = () => {}, earlierInputs }: EngineOptions,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  if (process.platform !== 'linux') {
    throw new UserError('qemu-user runs only on Linux. Use the Docker image, or WSL on Windows.');
  }
  const cache = new Cache(settings.cacheDir, settings.cacheBytes, warn);
  try {
    return await withWorkspace((workspace) => {
      const slots = new Slots(settings.jobs);
      const toolRunner = new ToolRunner(workspace, cache, settings.root, settings.buildTimeoutMs);
      const builder = new Builder(toolRunner, slots, settings.plain, {
        isOn: Boolean(settings.cacheDir ?? earlierInputs ?? settings.shard),
        memory: earlierInputs,
      });
      return work({ settings, workspace, cache, slots, toolRunner, builder, warn });
    }, signal);
  } finally {
    cache.flush();
  }
}
