import type { BuildFailure } from '../../model/outcome.ts';
import type { Build, Program } from '../build.ts';
import type { BuildTree } from './tree.ts';

/** Gives a project's test its program, which the tree has already built. */
export const treeBuild = (tree: BuildTree, findProgram: () => Promise<string>): Build => ({
  // Such a test can read any file, so it never counts as unchanged.
  cacheKey: undefined,
  inputs: [],
  commands: () => [
    tree.parts.driver.configure,
    [...tree.parts.ninja, '-C', tree.parts.layout.build, ...(tree.record?.targets ?? [])],
  ],
  headerQueries: () => [],
  prepare: () => Promise.resolve(),
  finish: async (): Promise<Program | BuildFailure> =>
    tree.failure ?? {
      kind: 'built',
      file: await findProgram(),
      hash: undefined,
      diagnostics: '',
      reportsStatus: false,
      mayChangeFolder: false,
    },
});
