import type { CrashOrHang } from '../../model/outcome.ts';
import type { Thread } from '../../model/stack.ts';
import type { WalkedProcess } from '../../unwind/walked-process.ts';
import type { FramesOf } from './symbols.ts';

/** Symbolises the threads and numbers them from 1 by age. A crashed thread stays first. */
export function threadsOf(
  { pid, threads }: WalkedProcess,
  ending: CrashOrHang,
  framesOf: FramesOf,
  maxFrames: number,
): Thread[] {
  // Thread ids count up from the process id, and may wrap around.
  const byAge = [...new Set([pid, ...threads.map(({ tid }) => tid)])].toSorted(
    (a, b) => ((a - pid) >>> 0) - ((b - pid) >>> 0),
  );
  const named = threads.map(({ tid, walk, isStopped }): Thread => {
    const frames = walk.frames.flatMap(framesOf);
    return {
      id: byAge.indexOf(tid) + 1,
      stop: walk.stop,
      omitted: walk.omitted + Math.max(0, frames.length - maxFrames),
      frames: frames.slice(0, maxFrames),
      ...(isStopped || walk.isInSyscall ? {} : { torn: true }),
    };
  });
  const crashed = named.splice(0, ending.kind === 'signalled' ? 1 : 0);
  return [...crashed, ...named.toSorted((a, b) => a.id - b.id)];
}
