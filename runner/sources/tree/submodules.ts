import path from 'node:path';
import { isFile, isFolder, namesIn, readText } from '../../host/files/files.ts';
import { listSome } from '../../model/text/words.ts';

const MOST_NAMED = 5;

/** A plain `git clone` leaves submodules empty, and many a project then drops its tests in silence. */
export function emptySubmodulesWarning(repository: string | undefined): string | undefined {
  if (repository === undefined || !isFile(`${repository}/.gitmodules`)) return undefined;
  const names = readText(`${repository}/.gitmodules`).matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm);
  const empty = Array.from(names, ([, name = '']) => name).filter((name) => {
    const folder = path.join(repository, name);
    return isFolder(folder) && namesIn(folder).length === 0;
  });
  if (empty.length === 0) return undefined;
  return `these submodules are empty, so tests may be missing: ${listSome(empty, MOST_NAMED)}. Run "git submodule update --init --recursive".`;
}
