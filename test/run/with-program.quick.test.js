import test from 'ava';
import fc from 'fast-check';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Slots } from '../../runner/host/process/slots.ts';
import { withProgram } from '../../runner/run/evaluate/with-program.ts';
import { SEEDED } from '../helpers/cases.js';

/** Counts the tasks that are under way, and remembers the most that there were. */
function gauge() {
  let now = 0;
  const self = {
    most: 0,
    async during(task) {
      self.most = Math.max(self.most, ++now);
      return task().finally(() => now--);
    },
  };
  return self;
}

test('cached programs are copied ahead, but links and runs keep to the slots and their order', async (t) => {
  const mixes = fc.array(fc.boolean(), { minLength: 1, maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 4 }), mixes, async (jobs, cached) => {
      const [processes, folders, started] = [gauge(), gauge(), []];
      const context = {
        slots: new Slots(jobs),
        testFolders: new Slots(2 * jobs),
        workspace: { withPath: (work) => folders.during(() => work('/')) },
      };
      const runs = cached.map((isCached, id) => {
        const build = {
          copyFromCache: () => nextTurn(isCached ? { id } : undefined),
          finish: () => processes.during(() => nextTurn({ id })),
        };
        return withProgram(context, build, (built) => {
          started.push(built.id);
          return processes.during(() => nextTurn(built.id));
        });
      });
      t.deepEqual(await Promise.all(runs), [...cached.keys()]);
      t.true(processes.most <= jobs);
      t.is(folders.most, Math.min(cached.length, 2 * jobs));
      if (jobs === 1) t.deepEqual(started, [...cached.keys()]);
    }),
    SEEDED,
  );
});
