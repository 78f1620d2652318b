import test from 'ava';
import fc from 'fast-check';
import { setImmediate as turn } from 'node:timers/promises';
import { Slots } from '../../../runner/host/process/slots.ts';
import { SEEDED } from '../../helpers/cases.js';

test('work starts as soon as a slot is free, and one slow item holds none of it up', async (t) => {
  const slots = new Slots(6);
  const ends = [];
  for (let at = 0; at < 10; at++) void slots.use('run', () => new Promise((end) => ends.push(end)));
  await turn();
  const started = [];
  for (let at = 1; at < 10; at++) {
    started.push(ends.length);
    ends[at]();
    await turn();
  }
  t.deepEqual(started, [6, 7, 8, 9, 10, 10, 10, 10, 10]);
});

test('while both lanes wait, each gets half of the slots, and a task that throws frees its slot', async (t) => {
  const slots = new Slots(4);
  const started = [];
  const failures = Array.from({ length: 4 }, () =>
    slots.use('run', () => turn().then(() => Promise.reject(new Error('lost')))),
  );
  for (const lane of ['compile', 'run'])
    for (let count = 0; count < 4; count++)
      void slots.use(lane, () => new Promise(() => started.push(lane)));
  await Promise.allSettled(failures);
  await turn();
  t.deepEqual(started.toSorted(), ['compile', 'compile', 'run', 'run']);
});

test('compiling counts on every slot until a run has to wait', (t) => {
  const slots = new Slots(4);
  const counts = Array.from({ length: 5 }, () => {
    void slots.use('run', () => new Promise(() => {}));
    return slots.forCompiling;
  });
  t.deepEqual(counts, [4, 4, 4, 4, 2]);
});

test('queued tasks are let in beyond the slots only while no other task has one', async (t) => {
  const task = fc.record({
    lane: fc.constantFrom('queued', 'queued', 'queued', 'run', 'compile'),
    ticks: fc.nat(3),
    needsOwn: fc.boolean(),
  });
  let mostQueued = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.array(task, { maxLength: 40 }),
      async (size, tasks) => {
        const [slots, busy] = [new Slots(size, 8), { queued: 0, own: 0 }];
        async function work(kind, ticks) {
          busy[kind]++;
          // The supervisor runs no more than `size` of the queued ones at once.
          t.true(busy.own + Math.min(size, busy.queued) <= size);
          mostQueued = Math.max(mostQueued, busy.queued);
          for (let left = ticks; left > 0; left--) await turn();
          busy[kind]--;
        }
        const runs = tasks.map(({ lane, ticks, needsOwn }) =>
          slots.use(lane, async (slot) => {
            await work(slot.sharedCores ? 'queued' : 'own', ticks);
            if (!needsOwn) return;
            await slot.makeOwn();
            await work('own', ticks);
          }),
        );
        await Promise.all(runs);
      },
    ),
    SEEDED,
  );
  t.is(mostQueued, 8);
});
