import { which } from '../../host/process/which.ts';
import type { ProjectSettings } from '../../model/build-system.ts';
import { UserError } from '../../model/errors.ts';
import type { CrossTools } from '../../toolchain/cross/cross-tools.ts';
import type { NinjaTarget } from './ninja.ts';
import type { FailedStep, Steps } from './steps.ts';

export interface SystemContext {
  project: ProjectSettings;
  tools: CrossTools;
  /** The folder of the tree, and the two inside it for the build and for the files that kit-rt writes. */
  tree: string;
  build: string;
  toolsFolder: string;
  sysroot: string | undefined;
}

/** What differs between CMake and Meson in how a tree is made. Ninja builds for both. */
export interface SystemDriver {
  /** The path of `cmake` or `meson`. */
  tool: string;
  /** The content of the files that describe the toolchain, by path. */
  files: Record<string, string>;
  /** Variables for every step and every test, so that a nested build is for the tuple too. */
  env: Record<string, string>;
  configure: string[];
  /** Finds in the configure step's output the options that it ignored. */
  unusedDefines(output: string): string[];
  /** Gives the build system's list of tests as JSON. */
  listTests(steps: Steps): Promise<string | FailedStep>;
  /** Gives the targets that the tests need, and that `all` may leave out. */
  targetsOfTests(steps: Steps, targets: NinjaTarget[]): Promise<string[]>;
  /** Gives, as `NAME=VALUE`, the settings that might turn the project's tests on. */
  likelyTestOptions(): string[];
}

export function requireBuildTool(name: string, { system, folder }: ProjectSettings): string {
  const found = which(name);
  if (found) return found;
  throw new UserError(
    `--${system} needs ${name}, which was not found. Run "kit-rt setup --${system} ${folder}", or install it.`,
  );
}

export const NAMES_TESTS = /test|check/i;
/** An option whose name has one of these words must be off for the tests to be built. */
export const NAMES_OPPOSITE = /(?:^|[_-])(?:no|disable|skip|without)[_-]/i;
