import path from 'node:path';
import { BUNDLED_FOLDER, RECORDED_FOLDERS, RUNTIME_FOLDER } from '../../build/compiler-flags.ts';
import type { Settings } from '../../config/settings.ts';
import { isFile, realFileOf, realFolderOf } from '../../host/files/files.ts';
import { pathMatcher } from '../../host/files/globs.ts';
import { isInside } from '../../host/files/paths.ts';
import { memo } from '../../model/collections.ts';
import type { NameFile } from './programs.ts';

const SYSTEM_FOLDER = /^\/(?:usr|opt|nix)\//;

/** Names the user's own files from the project root. kit-rt's runtime and the system's headers get no name. */
export function fileNamerFor({ root, coverageExclude, tuples }: Settings): NameFile {
  const realRoot = realFolderOf(root);
  const notOwn = [RUNTIME_FOLDER, ...tuples.flatMap(({ packages }) => packages?.root ?? [])];
  const matchers = coverageExclude.map((glob) => pathMatcher(realRoot, glob));
  const isExcluded = (file: string): boolean =>
    matchers.some((matches) => matches(file)) || (file !== '/' && isExcluded(path.dirname(file)));

  function nameOf(compiled: string): string | undefined {
    const mapped = RECORDED_FOLDERS.find(({ recorded }) => isInside(recorded, compiled));
    const named = mapped ? mapped.real + compiled.slice(mapped.recorded.length) : compiled;
    const file = realFileOf(path.resolve(root, named));
    const isSystems =
      SYSTEM_FOLDER.test(file) && !isInside(realRoot, file) && !isInside(BUNDLED_FOLDER, file);
    const isOwn = isFile(file) && !isSystems && !notOwn.some((folder) => isInside(folder, file));
    return isOwn && !isExcluded(file) ? path.relative(realRoot, file) : undefined;
  }

  const names = new Map<string, string | undefined>();
  return (compiled) => memo(names, compiled, () => nameOf(compiled));
}
