import type { Build, Program } from '../../build/build.ts';
import { frameworksIn } from '../../frameworks/signatures.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import type { BuildTree } from './tree.ts';

/** Gives a project's test its program, which the tree has already built. */
export const treeBuild = (
  tree: BuildTree,
  findProgram: () => Promise<Pick<Program, 'file' | 'args'>>,
): Build => ({
  // Such a test can read any file, so it never counts as unchanged.
  cacheKey: undefined,
  inputs: [],
  commands: () => [
    tree.parts.driver.configureCommand,
    [...tree.parts.ninja, '-C', tree.parts.layout.build, ...(tree.record?.targets ?? [])],
  ],
  headerQueries: () => [],
  prepare: () => Promise.resolve(),
  async finish(): Promise<Program | BuildFailure> {
    if (tree.failure) return tree.failure;
    const { file, args } = await findProgram();
    return {
      kind: 'built',
      file,
      args,
      hash: undefined,
      diagnostics: '',
      reportsStatus: false,
      mayChangeFolder: false,
      frameworks: frameworksIn(file),
    };
  },
});
