import { closeSync, openSync, readSync } from 'node:fs';
import { StreamCapture } from '../model/stream-capture.ts';

const STRACE_EDGE = 32 * 1024;

/** Reads the start and the end of logs of system calls, taken as one. */
export function readCapped(...files: string[]): StreamCapture {
  const capture = new StreamCapture(STRACE_EDGE, STRACE_EDGE);
  for (const file of files) {
    const descriptor = openSync(file, 'a+');
    for (const start = capture.size; ;) {
      const chunk = Buffer.allocUnsafe(2 * STRACE_EDGE);
      const length = readSync(descriptor, chunk, 0, chunk.length, capture.size - start);
      if (length === 0) break;
      capture.push(chunk.subarray(0, length));
    }
    closeSync(descriptor);
  }
  return capture;
}
