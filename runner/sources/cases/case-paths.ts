import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { listOf } from '../../config/values.ts';
import { isFolder } from '../../host/files/files.ts';
import {
  expandPaths,
  foldersSearchedBy,
  isExclusion,
  isGlob,
  pathMatcher,
} from '../../host/files/globs.ts';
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

/** Where to look for cases. */
export interface CasePaths {
  /** Files and folders. */
  paths: string[];
  /** No cases were named or found, so `paths` is the bundled suite. */
  isBundledByDefault: boolean;
  /** The command line named the cases, so the config may speak of others that are not here. */
  hasNamedPaths: boolean;
  /** What `paths` would be had the command line named none, unless there are no usual cases. */
  usualPaths: () => string[] | undefined;
  /** Whether the config's `cases` names this file by a path or a glob, and not only its folder. */
  isListedCase: (file: string) => boolean;
}

/** The paths that the command line or the API gives. */
export const namedPathsIn = ({ writings }: Settings): string[] =>
  listOf(writings('cases').find(({ isInConfig }) => !isInConfig)?.value);

export function casePathsOf(settings: Settings): CasePaths {
  const { cwd, root, bundled, writings } = settings;
  const configured = writings('cases').find(({ isInConfig }) => isInConfig);
  const listed = listOf(configured?.value);
  const hasNamedPaths = bundled || namedPathsIn(settings).length > 0;
  function usualPaths(): string[] | undefined {
    if (configured) return withErrorPrefix(configured.origin, () => casesAt(root, listed));
    const usual = [cwd, root].map((folder) => path.join(folder, 'cases')).find(isFolder);
    if (usual !== undefined) return [usual];
    return writings('programs').length > 0 ? [] : undefined;
  }
  function isListedCase(file: string): boolean {
    const last = listed.findLast((name) =>
      pathMatcher(root, isExclusion(root, name) ? name.slice(1) : name)(file),
    );
    return last !== undefined && !isExclusion(root, last);
  }
  const paths = hasNamedPaths
    ? [...(bundled ? [packagePath('cases')] : []), ...casesAt(cwd, namedPathsIn(settings))]
    : usualPaths();
  return {
    paths: paths ?? [packagePath('cases')],
    isBundledByDefault: paths === undefined,
    hasNamedPaths,
    usualPaths,
    isListedCase,
  };
}

/** The folders in which globs and folders of cases and sources were looked up. */
export function searchedFoldersOf({ root, writings }: Settings): string[] {
  const entries = [...writings('programs'), ...writings('overrides')].flatMap(({ value }) =>
    value.flatMap(({ sources }) => listOf(sources)),
  );
  return [...writings('cases'), ...writings('sources'), { value: entries, base: root }].flatMap(
    ({ value, base }) => foldersSearchedBy(base, listOf(value)),
  );
}
