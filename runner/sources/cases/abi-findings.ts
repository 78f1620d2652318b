// Recognises the cases that `kit-rt abi` writes into the results folder.
import path from 'node:path';
import { isFile, readStart } from '../../host/files/files.ts';

/** The folder inside the results folder. It is also how the id of each finding starts. */
export const FINDINGS_FOLDER = 'abi';

/** The comment at the top of each file starts with these words. */
export const FINDING_OPENING = 'Found by kit-rt abi';

export function opensAsFinding(file: string): boolean {
  const mark = `/* ${FINDING_OPENING}`;
  return isFile(file) && readStart(file, mark.length).toString() === mark;
}

/** The opening tells a finding from a file that a user keeps in the same folder. */
export const isAbiFinding = (file: string, out: string): boolean =>
  path.dirname(file) === path.join(out, FINDINGS_FOLDER) && opensAsFinding(file);
