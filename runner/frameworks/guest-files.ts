// The files in which a test's programs leave their reports.
import { isFile, readStart, statOf } from '../host/files/files.ts';

const LARGEST_OUTPUT_FILE = 64 * 2 ** 20;

/** In a variable that names the file of process 0, the tracer puts each guest's own id. */
export const guestFileIn = (folder: string, pid: number, prefix = ''): string =>
  `${folder}/${prefix}.kit-rt-guest.${String(pid).padStart(7, '0')}`;

export const readOutputFile = (file: string): Buffer | undefined =>
  isFile(file)
    ? readStart(file, Math.min(statOf(file)?.size ?? 0, LARGEST_OUTPUT_FILE))
    : undefined;
