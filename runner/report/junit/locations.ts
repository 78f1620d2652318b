import { realFolderOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { Location, Result } from '../../model/result.ts';
import { sourcePlaceOf } from '../content/source-place.ts';

export type Locate = (result: Result) => Location | undefined;

/**
 * Makes the function that gives an entry's `file` and `line`. CI services count paths from the top
 * of their checkout, which lies above the root of a project in a subfolder.
 */
export function locatorFor(root: string): Locate {
  const { GITHUB_WORKSPACE, CI_PROJECT_DIR } = process.env;
  const checkout = realFolderOf(GITHUB_WORKSPACE || CI_PROJECT_DIR || root);
  const bases = { root, checkout: isInside(checkout, root) ? checkout : root };
  return (result) => {
    const place = sourcePlaceOf(result, bases) ?? result.location ?? { file: result.file };
    return place.file ? { file: place.file, line: place.line ?? 1 } : undefined;
  };
}
