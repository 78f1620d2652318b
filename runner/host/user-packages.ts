// Says where `kit-rt setup` keeps what it installs without root.
import path from 'node:path';
import type { Tuple } from '../model/tuple.ts';
import { isFolder } from './files/files.ts';
import { homeFolder } from './files/system-places.ts';

export const userDataFolder = (): string =>
  path.resolve(process.env['XDG_DATA_HOME'] || `${homeFolder()}/.local/share`, 'kit-rt');

/** The one folder of the user's that `setup` writes to. */
export const userPackagesFolder = (): string => `${userDataFolder()}/packages`;

/** An install gets this name only once it is complete. */
export const installedFolder = (): string => `${userPackagesFolder()}/installed`;

/** Holds a folder for each architecture and list of packages. */
export const sysrootsFolder = (): string => `${userPackagesFolder()}/sysroots`;

/** Holds the list that says which package has a header or a library. */
export const fileListFolder = (): string => `${userPackagesFolder()}/file-list`;

/** The folder with the installed commands, if there is one. */
export const userCommandFolders = (): string[] =>
  [`${installedFolder()}/tools/usr/bin`].filter(isFolder);

/** The folder with the tuple's `lib` and `include`, if they are installed. */
export const userLibraryRootOf = ({ gnuTriple }: Tuple): string | undefined =>
  [`${installedFolder()}/libraries/usr/${gnuTriple}`].find(isFolder);

/** `setup` keeps the parts of the boards' libraries that it needs in one of these two folders. */
export const userBoardsFolder = (): string => `${userPackagesFolder()}/boards`;
export const SYSTEM_BOARDS_FOLDER = '/usr/local/share/kit-rt/boards';

/** The last root is that of Debian's own packages. */
export const boardLibraryRoots = (key: string): string[] => [
  `${userBoardsFolder()}/${key}`,
  `${SYSTEM_BOARDS_FOLDER}/${key}`,
  '',
];
