import { homedir } from 'node:os';
import { unlessThrown } from '../../model/errors.ts';
import { isInside } from './paths.ts';

/** In a container, a user may have neither `HOME` nor an account. Docker gives such a user `/`. */
export const homeFolder = (): string => unlessThrown(homedir) ?? '/';

/** Whether the folder holds much besides any one project, as `/tmp` and the home folder do. */
export const isSharedFolder = (folder: string): boolean =>
  /^\/(?:tmp|var|var\/tmp|usr|usr\/local|opt|home|mnt|media|srv)?$/.test(folder) ||
  isInside(folder, homeFolder());

export const isSystemProgram = (file: string): boolean =>
  /^\/(?:usr\/(?:local\/)?)?(?:s?bin|lib\w*)\//.test(file);
