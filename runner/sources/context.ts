import type { Builder } from '../build/builder.ts';
import type { Settings } from '../config/settings.ts';
import type { Cache } from '../host/cache/cache.ts';
import type { Slots } from '../host/process/slots.ts';
import type { Workspace } from '../host/process/workspace.ts';
import type { ShowProgress } from '../model/events.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { ToolchainChooser } from '../toolchain/chooser.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';

/** The settings and services that a source uses. `Engine` in `run/engine.ts` provides them. */
export interface SourceContext {
  settings: Settings;
  workspace: Workspace;
  cache: Cache;
  slots: Slots;
  /** Limits the tests that have a scratch folder, and so how far copying gets ahead of running. */
  testFolders: Slots;
  toolRunner: ToolRunner;
  toolchains: ToolchainChooser;
  builder: Builder;
  /** Runs a planted fault under the sanitizer. If that is not caught, gives the reason why. */
  probeSanitizer: (sanitizer: Sanitizer, toolchain: Toolchain) => Promise<string | undefined>;
  /** When the run began, as `Date.now()` gives it. */
  startedAt: number;
  showProgress: ShowProgress;
  warn: (message: string) => void;
}
