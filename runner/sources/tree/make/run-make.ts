// What Make and Autotools projects share.
import path from 'node:path';
import { isFile, readText } from '../../../host/files/files.ts';
import type { PackageNeed } from '../../../toolchain/install/offer.ts';
import type { RunStep } from '../copy/copied-build.ts';
import { copyIn, type Originals } from '../copy/originals.ts';
import type { FailedStep } from '../steps.ts';
import type { SystemContext } from '../system.ts';

export const MAKE_TOOL: PackageNeed = { what: 'make', choices: ['make'] };

/** Where a project lies in a tree's copy of the sources. */
export interface CopiedProject {
  originals: Originals;
  /** The copy of the project's folder. */
  source: string;
  /** The file in which the build writes down the tests. */
  listing: string;
  /** Keeps git from taking a repository above the tree for the project's. */
  env: Record<string, string>;
}

export function copiedProjectOf({ project, originals, build, tree }: SystemContext): CopiedProject {
  if (!originals) throw new Error(`${project.system.title} has no list of files to copy`);
  return {
    originals,
    source: path.join(copyIn(build), path.relative(originals.top, project.folder)),
    listing: `${build}/tests.json`,
    env: { GIT_CEILING_DIRECTORIES: tree },
  };
}

export const textOrEmpty = (file: string): string => (isFile(file) ? readText(file) : '');

/** A Makefile may not be fit for several jobs, so only a failure with one job counts. */
export async function runMake(
  run: RunStep,
  command: string[],
  folder: string,
  jobs: number,
): Promise<FailedStep | undefined> {
  const [make = '', ...args] = command;
  const withJobs = (count: number): Promise<FailedStep | undefined> =>
    run('building', [make, `-j${count}`, ...args], folder);
  const first = await withJobs(jobs);
  const failed = first && !first.trouble && jobs > 1 ? await withJobs(1) : first;
  return failed && { ...failed, folder };
}
