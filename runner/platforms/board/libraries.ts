// Finds a board's C library and libgcc. They lie as in Debian's packages, below one of a few roots.
import path from 'node:path';
import { isFile, namesIn } from '../../host/files/files.ts';
import { boardLibraryRoots } from '../../host/user-packages.ts';
import { boardLibraryLayoutOf } from '../../model/board-libraries.ts';
import type { Tuple } from '../../model/tuple.ts';
import type { CLibrary } from '../platform.ts';

export interface BoardLibraries {
  headers: string;
  /** The folders of the C library and of libgcc. */
  folders: string[];
}

export function findBoardLibraries(tuple: Tuple): BoardLibraries | undefined {
  const { headers, libc, gcc, multilib, key } = boardLibraryLayoutOf(tuple);
  const roots = tuple.own?.sysroot ? [tuple.own.sysroot] : boardLibraryRoots(key);
  for (const root of roots) {
    const libgcc = namesIn(`${root}/${gcc}`)
      .map((version) => `${root}/${gcc}/${version}/${multilib}`)
      .findLast((folder) => isFile(`${folder}/libgcc.a`));
    if (libgcc && isFile(`${root}/${libc}/libc.a`) && isFile(`${root}/${headers}/stdio.h`))
      return { headers: `${root}/${headers}`, folders: [`${root}/${libc}`, libgcc] };
  }
  return undefined;
}

/** No compiler knows where these are, so `programParts` names them, and nothing is loaded later. */
export const bareLibrary: CLibrary = {
  searchFlags: () => [[]],
  isInstalled: (tuple) => Promise.resolve(findBoardLibraries(tuple) !== undefined),
  locate: (tuple) =>
    Promise.resolve({
      libraryRoot: path.dirname(findBoardLibraries(tuple)?.headers ?? '/'),
      libc: undefined,
      gccPrefix: undefined,
      showsHost: false,
      selfTest: undefined,
    }),
  likelyRoot: () => undefined,
};
