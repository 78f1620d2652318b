import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { isFolder } from '../../host/files/files.ts';
import { packagePath } from '../../host/package.ts';
import { unmatchedWarnings, type GlobRules } from '../rules/config-rules.ts';
import { identify } from './case-files.ts';

/**
 * Warns of the overrides and known failures that match none of the ids. If the command line names
 * paths, a glob may be for cases elsewhere, so only those inside a named folder are checked.
 */
export function unmatchedAmongCases(all: GlobRules[], ids: string[], settings: Settings): string[] {
  const { hasNamedPaths, paths, root, only } = settings;
  if (!hasNamedPaths) return unmatchedWarnings(all, ids);
  // The ids of bundled cases start as those in the project's own `cases` folder do.
  const isAmbiguous = (folder: string): boolean =>
    folder === packagePath('cases') && isFolder(path.join(root, 'cases'));
  const prefixes = (only ? [] : paths)
    .filter((given) => isFolder(given) && !isAmbiguous(given))
    .map((folder) => identify(`${folder}/_`, root).id.slice(0, -1));
  const inside = all.filter(({ glob }) => prefixes.some((prefix) => glob.startsWith(prefix)));
  return unmatchedWarnings(inside, ids);
}
