import test from 'ava';
import fc from 'fast-check';
import { setImmediate as tick } from 'node:timers/promises';
import { NO_CONDITIONS } from '../../runner/model/test.ts';
import { Scheduler } from '../../runner/run/schedule.ts';
import { SEEDED } from '../helpers/cases.js';

const job = (id, conditions = {}, turn, tuple = 'x64') => ({
  key: { case: id, tuple, variant: 'O0' },
  test: { conditions: { ...NO_CONDITIONS, ...conditions } },
  turn,
});

const schedule = (jobs, pace, runJob) => new Scheduler(pace, runJob).run(jobs);

const ONE_AT_A_TIME = { width: 1, stride: 1, cores: 1 };

const turnOf = (workers, fault) => ({
  workers,
  take: (runJobs) => runJobs({ onDrop() {} }, fault),
});

/** Runs each job for as many ticks as `lengthOf` says, and gives those that ran beside each start. */
async function startsOf(jobs, pace, lengthOf = () => 1) {
  const [running, ended, starts] = [new Set(), new Set(), []];
  await schedule(jobs, pace, async (one) => {
    starts.push({ one, beside: [...running], ended: new Set(ended) });
    running.add(one);
    for (let left = lengthOf(one); left > 0; left--) await tick();
    running.delete(one);
    ended.add(one.key.case);
    return 'pass';
  });
  return starts;
}

test('every job runs once, within its order, its locks and its weight', async (t) => {
  const plan = fc.record({
    after: fc.array(fc.nat(), { maxLength: 2 }),
    locks: fc.subarray(['port', 'file']),
    weight: fc.constantFrom(0, 1, 1, 1, 2, Infinity),
    ticks: fc.nat(3),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(plan, { maxLength: 20 }),
      fc.integer({ min: 1, max: 4 }),
      async (plans, workers) => {
        const turn = turnOf(workers);
        const jobs = plans.map(({ after, ...rest }, at) =>
          job(`${at}`, { ...rest, after: at === 0 ? [] : after.map((one) => `${one % at}`) }, turn),
        );
        const starts = await startsOf(jobs, ONE_AT_A_TIME, (one) => one.test.conditions.ticks);
        const idsOf = (some) => some.map(({ key }) => key.case).toSorted();
        t.deepEqual(idsOf(starts.map(({ one }) => one)), idsOf(jobs));
        for (const { one, beside, ended } of starts) {
          const all = [one, ...beside].map(({ test: { conditions } }) => conditions);
          const locks = all.flatMap((conditions) => conditions.locks);
          const load = all.reduce((sum, { weight }) => sum + Math.min(workers, weight || 1), 0);
          t.true(all[0].after.every((id) => ended.has(id)));
          t.is(new Set(locks).size, locks.length);
          t.true(load <= workers);
        }
      },
    ),
    SEEDED,
  );
});

test('free workers are used, but a heavy job keeps its place', async (t) => {
  const turn = turnOf(2);
  const jobs = [
    job('a', { locks: ['x'] }, turn),
    job('locked', { locks: ['x'] }, turn),
    job('b', {}, turn),
    job('alone', { weight: Infinity }, turn),
    job('c', {}, turn),
  ];
  const starts = await startsOf(jobs, ONE_AT_A_TIME, ({ key }) => (key.case === 'a' ? 5 : 1));
  t.deepEqual(
    starts.map(({ one, beside }) => `${one.key.case} ${beside.length}`),
    ['a 0', 'b 1', 'locked 0', 'alone 0', 'c 0'],
  );
});

test('a turn that cannot begin tells its jobs why', async (t) => {
  const log = [];
  const [broken, sound] = [turnOf(2, new Error('no tree')), turnOf(2)];
  const jobs = [job('a', {}, broken, 'arm'), job('a', {}, sound), job('b', {}, broken, 'arm')];
  await schedule(jobs, ONE_AT_A_TIME, async ({ key }, { fault }) => {
    log.push(`${key.case} ${fault?.message ?? 'runs'}`);
    return 'pass';
  });
  t.deepEqual(log, ['a no tree', 'b no tree', 'a runs']);
});

test('turns share the cores and the locks, and each keeps its own order', async (t) => {
  const plan = fc.record({
    locks: fc.subarray(['port']),
    weight: fc.constantFrom(1, 1, 2, Infinity),
    ticks: fc.nat(3),
  });
  const plans = fc.array(plan, { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(plans, fc.integer({ min: 1, max: 4 }), async (listed, cores) => {
      const tuples = ['arm', 'x64', 'mips'];
      const jobs = tuples.flatMap((tuple) => {
        const turn = turnOf(1);
        return listed.map((conditions, at) => job(`${at}`, conditions, turn, tuple));
      });
      const pace = { ...ONE_AT_A_TIME, cores };
      const starts = await startsOf(jobs, pace, (one) => one.test.conditions.ticks);
      for (const tuple of tuples) {
        const own = starts.filter(({ one }) => one.key.tuple === tuple);
        t.deepEqual(
          own.map(({ one }) => Number(one.key.case)),
          [...listed.keys()],
        );
      }
      for (const { one, beside } of starts) {
        const all = [one, ...beside].map(({ test: { conditions } }) => conditions);
        t.true(all.flatMap(({ locks }) => locks).length <= 1);
        t.true(all.reduce((sum, { weight }) => sum + Math.min(cores, weight), 0) <= cores);
      }
    }),
    SEEDED,
  );
});

test('a later turn gets the cores that an earlier one leaves idle, and no others', async (t) => {
  for (const [workers, expected] of [
    [1, 'arm x64'],
    [2, 'arm arm'],
  ]) {
    const jobs = ['arm', 'x64'].flatMap((tuple) => {
      const turn = turnOf(workers);
      return ['a', 'b'].map((id) => job(id, {}, turn, tuple));
    });
    const starts = await startsOf(jobs, { ...ONE_AT_A_TIME, cores: 2 });
    t.is(
      starts
        .slice(0, 2)
        .map(({ one }) => one.key.tuple)
        .join(' '),
      expected,
    );
  }
});

test("a job sees the statuses of its own variant's tests", async (t) => {
  const seen = [];
  const jobs = ['arm', 'x64'].flatMap((tuple) => [
    job('setup', {}, undefined, tuple),
    job('user', { after: ['setup', 'absent'] }, undefined, tuple),
  ]);
  await schedule(jobs, { width: 4, stride: 1, cores: 1 }, async ({ key }, { statusOf }) => {
    if (key.case === 'user') seen.push([key.tuple, statusOf('setup'), statusOf('absent')]);
    return key.tuple === 'arm' ? 'fail' : 'pass';
  });
  t.deepEqual(seen, [
    ['arm', 'fail', undefined],
    ['x64', 'pass', undefined],
  ]);
});

test('jobs with no turn start a stride at a time', async (t) => {
  const jobs = Array.from({ length: 12 }, (_, at) => job(`${at}`));
  const starts = await startsOf(
    jobs,
    { width: 6, stride: 3, cores: 1 },
    ({ key }) => 1 + 2 * Number(key.case),
  );
  t.deepEqual(
    starts.map(({ ended }) => ended.size),
    [0, 0, 0, 0, 0, 0, 3, 3, 3, 6, 6, 6],
  );
});

test('an error in a job ends the wait', async (t) => {
  await t.throwsAsync(
    schedule([job('a')], ONE_AT_A_TIME, () => Promise.reject(new Error('lost'))),
    { message: 'lost' },
  );
});
