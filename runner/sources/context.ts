import type { Builder } from '../build/builder.ts';
import type { Settings } from '../config/settings.ts';
import type { Slots } from '../host/process/slots.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { ToolchainChooser } from '../toolchain/chooser.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Toolchain } from '../toolchain/toolchain.ts';
import type { ShowProgress } from './tree/steps.ts';

/** The settings and services that planning needs. `Engine` in `run/engine.ts` provides them. */
export interface PlanContext {
  settings: Settings;
  slots: Slots;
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
