import path from 'node:path';
import { flagOf } from '../../config/options.ts';
import { isFolder } from '../../host/files/files.ts';
import { repositoryOf } from '../../host/process/git.ts';
import { which } from '../../host/process/which.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import type { PackageNeed } from '../../toolchain/install/offer.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { SourceKind } from '../source.ts';
import type { Originals } from './copy/originals.ts';
import type { TreeParts } from './parts.ts';
import type { TreePlace } from './record/stale.ts';
import type { TreeRecord } from './record/tree-record.ts';
import type { Project } from './project.ts';
import type { FailedStep, Steps } from './steps.ts';
import type { ListedTest, ListingContext } from './tests/listing.ts';
import type { ToolScripts } from './tools/compiler-scripts.ts';

/** A build system, which builds a project in a tree and lists its own tests. */
export interface BuildSystem extends Omit<SourceKind, 'create'> {
  /** It writes among the sources, so each tree gets a copy of them. */
  buildsInCopy?: boolean;
  /** Whether it has downloaded this file into the project's folder. */
  isFetched?(file: string): boolean;
  /** How many tests it would run at once on this many cores. */
  usualTestJobs(cores: number): number;
  /** What it says of a library that it cannot find, and the flag that leads it to one. */
  missingLibrary: { says: RegExp; flag: string };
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
  /** Only a system with `buildsInCopy` has these. */
  originals: Originals | undefined;
}

export interface SettledTree {
  /** It is undefined if nothing in the tree can be trusted. */
  record: TreeRecord | undefined;
  failed: FailedStep | undefined;
}

/** What a build system does to make one tree. */
export interface SystemDriver {
  /** The content of kit-rt's files for the build system, by path. */
  files: Record<string, string>;
  /** Variables for every step and every test, so that a nested build is for the tuple too. */
  env: Record<string, string>;
  /** All else that decides how the tree is made. A tree that was made otherwise is made again. */
  identity: unknown[];
  /** The commands that configure and build, as a report shows them. */
  commands(record: TreeRecord | undefined): string[][];
  /** Makes the tree what a fresh build would give. */
  settle(parts: TreeParts, place: TreePlace): Promise<SettledTree>;
  /** Gives the build system's list of tests as JSON. */
  listTests(steps: Steps): Promise<string | FailedStep>;
  /** Names the optional dependencies that the configured tree has had to do without. */
  notFound(): string[];
  /** Gives the flags that might turn the project's tests on, each as its words. */
  likelyTestFlags(): string[][];
  /** Says why there may be no tests, if not because they are off. */
  whyNoTests?: string;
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

export const PKG_CONFIG: PackageNeed = {
  what: 'pkg-config',
  choices: ['pkg-config'],
  isOptional: true,
};
