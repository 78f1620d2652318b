import test from 'ava';
import { setImmediate as turn } from 'node:timers/promises';
import { Waves } from '../../../runner/run/waves.ts';

test('work starts in whole waves, and one slow item holds none of them up', async (t) => {
  const waves = new Waves(3);
  const ends = [];
  const all = waves.each(Array.from({ length: 10 }), () => {
    const work = new Promise((end) => ends.push(end));
    waves.track(work);
    return work;
  });
  const started = [];
  for (let at = 1; at < 10; at++) {
    started.push(ends.length);
    ends[at]();
    await turn();
  }
  t.deepEqual(started, [6, 6, 6, 9, 9, 9, 10, 10, 10]);
  ends[0]();
  await all;
});
