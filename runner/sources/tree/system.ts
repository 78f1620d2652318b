import path from 'node:path';
import { flagOf } from '../../config/options.ts';
import { isFolder } from '../../host/files/files.ts';
import type { FileUses } from '../../host/process/file-uses.ts';
import { repositoryOf } from '../../host/process/git.ts';
import { which } from '../../host/process/which.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { SourceKind } from '../source.ts';
import type { NinjaTarget } from './ninja.ts';
import type { Project } from './project.ts';
import type { FailedStep, Steps } from './steps.ts';
import type { ListedTest, ListingContext } from './tests/listing.ts';
import type { ToolScripts } from './tools/compiler-scripts.ts';

/** A build system that configures a tree for Ninja, and lists its own tests. */
export interface BuildSystem extends Pick<SourceKind, 'option' | 'title' | 'file'> {
  /** How many tests it would run at once on this many cores. */
  usualTestJobs(cores: number): number;
  /** What it says of a library that it cannot find, and the `--define` that leads it to one. */
  missingLibrary: { says: RegExp; define: string };
  /** Reads the project's `preset`. `env` is the environment in which it is expanded. */
  readPreset?(
    project: Project,
    toolRunner: ToolRunner,
    env: Record<string, string>,
  ): Promise<Preset>;
  drive(context: SystemContext): SystemDriver;
  /** Reads what `listTests` gave. Each test comes after those that it must follow. */
  readTests(listing: string, context: ListingContext): ListedTest[];
}

/** What a preset adds to a project's settings. */
export interface Preset {
  /** Each is `NAME=VALUE`. They go before the user's own. */
  defines: string[];
  env: Record<string, string>;
  warnings: string[];
}

export interface SystemContext {
  project: Project;
  presetDefines: string[];
  scripts: ToolScripts;
  /** The folder in which the configure step runs, and so where the paths in its options start. */
  root: string;
  /** The folder of the tree, and the two inside it for the build and for the files that kit-rt writes. */
  tree: string;
  build: string;
  toolsFolder: string;
}

export interface Configured {
  failed: FailedStep | undefined;
  uses: FileUses[];
  warnings: string[];
}

/** What a build system does to make one tree. */
export interface SystemDriver {
  /** The content of the files that describe the toolchain, by path. */
  files: Record<string, string>;
  /** Variables for every step and every test, so that a nested build is for the tuple too. */
  env: Record<string, string>;
  /** The command that configures, as a report shows it. */
  configureCommand: string[];
  configure(steps: Steps): Promise<Configured>;
  /** Gives the build system's list of tests as JSON. */
  listTests(steps: Steps): Promise<string | FailedStep>;
  /** Of the targets that `all` has left out, gives those that the tests need. */
  targetsOfTests(steps: Steps, targets: NinjaTarget[]): Promise<string[]>;
  /** Names the optional dependencies that the configured tree has had to do without. */
  notFound(): string[];
  /** Gives, as `NAME=VALUE`, the settings that might turn the project's tests on. */
  likelyTestOptions(): string[];
}

export function requireBuildTool(name: string, { system, folder }: Project): string {
  const found = which(name);
  if (found) return found;
  const flag = flagOf(system.option);
  throw new UserError(
    `${flag} needs ${name}, which was not found. Run "kit-rt setup ${flag} ${folder}", or install it.`,
  );
}

/** The project may find libraries in its own folders, and in those that the user has named. */
export function searchRootsOf({
  project: { folder, defines },
  presetDefines,
  tree,
  scripts,
}: SystemContext): string[] {
  const repository = repositoryOf(folder);
  const named = [...presetDefines, ...defines]
    .flatMap((pair) => pair.slice(pair.indexOf('=') + 1).split(';'))
    .filter((one) => path.isAbsolute(one) && isFolder(one));
  const isSystems = (one: string): boolean => /^\/(?:usr(?:\/local)?)?\/?$/.test(one);
  return unique(
    [scripts.sysroot ?? [], tree, folder, repository ?? path.dirname(folder), named].flat(),
  ).filter((one) => !isSystems(one));
}

export const NAMES_TESTS = /test|check/i;
/** An option whose name has one of these words must be off for the tests to be built. */
export const NAMES_OPPOSITE = /(?:^|[_-])(?:no|disable|skip|without)[_-]/i;
