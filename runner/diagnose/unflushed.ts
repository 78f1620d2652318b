import type { CrashOrHang } from '../model/outcome.ts';
import type { Stacks } from '../model/stack.ts';
import { StreamCapture } from '../model/stream-capture.ts';
import { mayGoUncaught } from '../platforms/uncaught-signals.ts';

/**
 * Adds to a dead program's output what it had printed and not yet flushed. Returns undefined if
 * there is nothing that is known to follow that output. `isShared` says that `stdout` also holds
 * other streams, as that of a project's test does.
 */
export function withUnflushed(
  stdout: StreamCapture,
  { unflushed }: Stacks,
  ending: CrashOrHang,
  isShared = false,
): StreamCapture | undefined {
  if (!unflushed?.bytes.length) return undefined;
  const { bytes, offset = stdout.size } = unflushed;
  const isFromOutside = ending.kind === 'timed-out' || mayGoUncaught(ending.signal);
  // A shared stream's size proves nothing, but a program that crashes again does so at the same point.
  const isSamePoint = offset === stdout.size || (isShared && (offset === 0 || !isFromOutside));
  if (!isSamePoint) return undefined;
  // A program that is stopped from outside may have just written its buffer, and not yet emptied it.
  if (isFromOutside && stdout.bytes().subarray(-bytes.length).equals(bytes)) return undefined;
  if (stdout.isWhole) return StreamCapture.of(Buffer.concat([stdout.bytes(), bytes]));
  stdout.push(Buffer.from(bytes));
  return stdout;
}
