import { homedir } from 'node:os';
import { isInside } from './paths.ts';

/** Whether the folder holds much besides any one project, as `/tmp` and the home folder do. */
export const isSharedFolder = (folder: string): boolean =>
  /^\/(?:tmp|var|var\/tmp|usr|usr\/local|opt|home|mnt|media|srv)?$/.test(folder) ||
  isInside(folder, homedir());

export const isSystemProgram = (file: string): boolean =>
  /^\/(?:usr\/(?:local\/)?)?(?:s?bin|lib\w*)\//.test(file);
