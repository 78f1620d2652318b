import path from 'node:path';
import type { Project } from '../../config/open-config.ts';
import type { Options } from '../../config/options.ts';
import type { Settings } from '../../config/settings.ts';
import { listOf } from '../../config/values.ts';
import { isFolder } from '../../host/files/files.ts';
import { expandPaths, isExclusion, isGlob, pathMatcher } from '../../host/files/globs.ts';
import { filesUnder } from '../../host/files/walk.ts';
import { packagePath } from '../../host/package.ts';
import { withErrorPrefix } from '../../model/errors.ts';
import { canBeCase, isCompiled } from '../../model/text/language.ts';

const CASE_RULES = {
  wanted: 'case',
  takes: isCompiled,
  inFolder: (folder: string) => filesUnder(folder, canBeCase),
};

/** Folders stay folders unless a glob is among the names, so that messages can name them. */
const casesAt = (base: string, names: string[]): string[] =>
  names.some((name) => isGlob(base, name) || isExclusion(base, name))
    ? expandPaths(base, names, CASE_RULES)
    : names.map((name) => path.resolve(base, name));

/** Where the project keeps its cases. It is undefined if it has neither cases nor programs. */
function usualPathsOf({ cwd, root, config, shownName }: Project): string[] | undefined {
  if (config.cases !== undefined)
    return withErrorPrefix(`${shownName}: "cases"`, () => casesAt(root, listOf(config.cases)));
  const usual = [cwd, root].map((folder) => path.join(folder, 'cases')).find(isFolder);
  if (usual !== undefined) return [usual];
  return config.programs === undefined ? undefined : [];
}

type CasePaths = Pick<
  Settings,
  'paths' | 'isBundledByDefault' | 'hasNamedPaths' | 'usualPaths' | 'isListedCase'
>;

/** Decides where to look for cases. A CMake or Meson project has none. */
export function casePathsOf(options: Options, project: Project, isProject: boolean): CasePaths {
  const { cwd, root, config } = project;
  const named = casesAt(cwd, listOf(options.cases));
  const hasNamedPaths = Boolean(options.bundled) || listOf(options.cases).length > 0;
  const bundled = packagePath('cases');
  let paths: string[] | undefined = options.bundled ? [bundled, ...named] : named;
  if (!hasNamedPaths && !isProject) paths = usualPathsOf(project);
  const isListedCase = (file: string): boolean => {
    const last = listOf(config.cases).findLast((name) =>
      pathMatcher(root, isExclusion(root, name) ? name.slice(1) : name)(file),
    );
    return last !== undefined && !isExclusion(root, last);
  };
  return {
    paths: paths ?? [bundled],
    isBundledByDefault: paths === undefined,
    hasNamedPaths,
    usualPaths: () => usualPathsOf(project),
    isListedCase,
  };
}
