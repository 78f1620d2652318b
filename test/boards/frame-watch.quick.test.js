import test from 'ava';
import fc from 'fast-check';
import { FrameWatch } from '../../runner/platforms/board/frame-watch.ts';
import { cortexM } from '../../runner/platforms/board/processors/cortex-m.ts';

const [GUARD_START, LIMIT, TOP] = [0x10000, 0x10100, 0x12100];

/**
 * Makes a chain of calls whose frames touch as little as they can: a caller saves its return address,
 * and the last function writes its lowest byte. Says whether that spoils a variable with no crash.
 */
function spoilsInSilence(sizes) {
  const frames = sizes.map((size, index) => ({ entry: 2 * index + 2, size }));
  const watch = new FrameWatch(
    {
      frames: { fixed: frames, allocations: [] },
      segments: [],
      flash: { start: 0, size: 0x1000 },
      room: { start: 0x8000, size: GUARD_START - 0x8000 },
      stack: { start: LIMIT, size: TOP - LIMIT },
    },
    cortexM,
  );
  const tripwireEnd = () => {
    const [, start, size] = watch.packets.find((one) => one.startsWith('Z2'))?.split(',') ?? [];
    return parseInt(start, 16) + parseInt(size, 16);
  };
  let pointer = TOP;
  for (const [index, { entry, size }] of frames.entries()) {
    if (watch.frameAt(entry) !== undefined) {
      if (watch.overflows(pointer, pointer - size)) return false;
      watch.follow(pointer - size, false);
    }
    const written = pointer - (index === frames.length - 1 ? size : 4);
    if (written < LIMIT) return written < GUARD_START;
    while (written < tripwireEnd()) watch.follow(pointer, true);
    pointer -= size;
  }
  return false;
}

test('no chain of calls gets past both the frame watch and the guard', (t) => {
  const sizes = fc.oneof(...[128, 600, 2500].map((max) => fc.integer({ min: 8, max })));
  const chains = fc.sample(fc.array(sizes, { minLength: 8, maxLength: 24 }), {
    numRuns: 5000,
    seed: 1,
  });
  // Any function of a chain may be its last.
  const starts = chains.flatMap((chain) => chain.map((_, index) => chain.slice(0, index + 1)));
  const twoUnchecked = [...Array.from({ length: 41 }, () => 100), 2000, 2000, 800];
  t.deepEqual([twoUnchecked, ...starts].filter(spoilsInSilence).slice(0, 1), []);
});
