import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { isFolder } from '../../host/files/files.ts';
import { splitGlob } from '../../host/files/globs.ts';
import { packagePath } from '../../host/package.ts';
import { unique } from '../../model/collections.ts';
import type { ConfigRules } from '../rules/config-rules.ts';
import type { UnlistedTests } from '../source.ts';
import { discoverCaseFiles, identify, type Discovery } from './case-files.ts';
import type { CasePaths } from './case-paths.ts';

/** Reaches the cases that the command line's paths, `--filter` and `--exclude` have left out. */
export function unlistedCases(
  settings: Settings,
  where: CasePaths,
  rules: ConfigRules,
): UnlistedTests {
  const { root, only } = settings;
  const { paths, hasNamedPaths, usualPaths } = where;
  const bundled = packagePath('cases');
  const discoverIn = (wider: string[], filters: RegExp[]): Discovery =>
    discoverCaseFiles(
      { ...settings, filters, excludes: [] },
      { ...where, paths: unique(wider), hasNamedPaths: false },
      rules,
    );
  // The ids of bundled cases start as those in the user's own `cases` folder do.
  const isAmbiguous = (folder: string): boolean =>
    folder === bundled && isFolder(path.join(root, 'cases'));
  const listedPrefixes = (only || !hasNamedPaths ? [] : paths)
    .filter((given) => isFolder(given) && !isAmbiguous(given))
    .map((folder) => identify(`${folder}/_`, root).id.slice(0, -1));

  return {
    isListed: (glob) => !hasNamedPaths || listedPrefixes.some((prefix) => glob.startsWith(prefix)),
    idsFor(glob) {
      if (!hasNamedPaths) return [];
      const { folder } = splitGlob(root, glob);
      const wider = [
        ...(usualPaths() ?? (folder === root ? paths.map((one) => path.dirname(one)) : [folder])),
        ...(paths.some((given) => given.startsWith(bundled)) ? [bundled] : []),
      ].filter((given) => given !== packagePath('.'));
      // Only the ids are wanted, and a filter that matches none keeps their faults from stopping this.
      return discoverIn(wider, [/$^/]).ids;
    },
    findAll() {
      const beside = paths.map((one) => (isFolder(one) ? one : path.dirname(one)));
      return discoverIn([...paths, ...(usualPaths() ?? beside)], []).tests;
    },
  };
}
