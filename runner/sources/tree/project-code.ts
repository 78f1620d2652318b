import path from 'node:path';
import { stampOf } from '../../host/cache/digest.ts';
import { isElfFile, isFile, readBytes } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import { listFolder } from '../../host/files/walk.ts';
import { memo } from '../../model/collections.ts';
import { unlessThrown } from '../../model/errors.ts';
import type { ProjectCode } from '../job.ts';
import { copyIn } from './copy/originals.ts';
import type { TreeParts } from './parts.ts';
import type { Project } from './project.ts';

/** A test may leave a folder that cannot be listed, which must not hide the others. */
const filesBelow = (folder: string): string[] =>
  (unlessThrown(() => listFolder(folder)) ?? []).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? filesBelow(file) : entry.isFile() ? file : [];
  });

/** Tells the project's own code from what its build has generated or fetched. */
export function projectCodeOf(
  { layout, sources, copiedFolder }: TreeParts,
  { folder, system }: Project,
): ProjectCode {
  const copy = copyIn(layout.build);
  // Package managers keep what they fetch in hidden folders, such as `~/.cache`.
  const isInStore = (file: string): boolean =>
    /(?:^|\/)\.[^./]/.test(path.relative(folder, file)) && !isInside(folder, file);
  const isOwn = (file: string): boolean =>
    sources.owns(file) && !isInStore(file) && !system.isFetched?.(file);

  function findOriginal(file: string): string | undefined {
    if (copiedFolder === undefined || !isInside(copy, file)) return isOwn(file) ? file : undefined;
    const original = copiedFolder + file.slice(copy.length);
    // The build may have made its own file of that name, with other lines.
    const isSame =
      isFile(original) && (!isFile(file) || readBytes(file).equals(readBytes(original)));
    return isSame ? original : undefined;
  }

  const originals = new Map<string, string | undefined>();
  return {
    builtAt: Date.now(),
    // A test may rewrite a file of the copy, and build again.
    originalOf: (file) => memo(originals, `${file} ${stampOf(file)}`, () => findOriginal(file)),
    builtFiles: () =>
      filesBelow(layout.build).filter((file) => unlessThrown(() => isElfFile(file))),
    sourceFiles: () =>
      [...sources.scan().files.keys()].filter((file) => isInside(folder, file) && isOwn(file)),
  };
}
