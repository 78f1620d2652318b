import test from 'ava';
import { setImmediate as turn } from 'node:timers/promises';
import { Slots } from '../../../runner/host/process/slots.ts';

test('work starts in whole groups, and one slow item holds none of them up', async (t) => {
  const slots = new Slots(6);
  const ends = [];
  const startGroup = async (size) => {
    await slots.take('run', 3);
    for (let at = 0; at < size; at++) ends.push(() => slots.release('run'));
  };
  const all = Promise.all([3, 3, 3, 1].map(startGroup));
  await turn();
  const started = [];
  for (let at = 1; at < 10; at++) {
    started.push(ends.length);
    ends[at]();
    await turn();
  }
  t.deepEqual(started, [6, 6, 6, 9, 9, 9, 10, 10, 10]);
  await all;
});

test('while both lanes wait, each gets half of the slots, and a task that throws frees its slot', async (t) => {
  const slots = new Slots(4);
  const started = [];
  const failures = Array.from({ length: 4 }, () =>
    slots.use('run', () => turn().then(() => Promise.reject(new Error('lost')))),
  );
  for (const lane of ['compile', 'run'])
    for (let count = 0; count < 4; count++) void slots.take(lane, 1).then(() => started.push(lane));
  await Promise.allSettled(failures);
  await turn();
  t.deepEqual(started.toSorted(), ['compile', 'compile', 'run', 'run']);
});
