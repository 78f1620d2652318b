// GoogleTest makes the file that this variable names when its tests begin, and removes it when they
// end. That tells of an exit inside a test, whatever the program prints and wherever that goes.
import { rmSync } from 'node:fs';
import { isFile } from '../host/files/files.ts';
import type { Launch } from '../platforms/executor.ts';
import { guestFileIn } from './guest-files.ts';

export const EXIT_FILE_VARIABLE = 'TEST_PREMATURE_EXIT_FILE';

export const exitFileEnv = (folder: string): Launch['env'] => [
  [EXIT_FILE_VARIABLE, guestFileIn(folder, 0)],
];

/** Whether the process left its file behind. The file is removed, for the sake of the next attempt. */
export function takeExitFile(folder: string, pid: number): boolean {
  const left = [pid, 0].map((one) => guestFileIn(folder, one)).filter(isFile);
  for (const file of left) rmSync(file, { force: true });
  return left.length > 0;
}
