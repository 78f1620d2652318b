import test from 'ava';
import fc from 'fast-check';
import { NO_CONDITIONS } from '../../runner/model/test.ts';
import { shareOf } from '../../runner/run/shard.ts';
import { SEEDED } from '../helpers/cases.js';

const ids = fc.array(fc.nat(11).map(String), { maxLength: 2 });
const conditions = fc.oneof(
  fc.constant({}),
  fc.record({ setups: ids, cleanups: ids, dependencies: ids }),
);

const testsFrom = (all) =>
  all.map((own, at) => ({
    key: { case: `${at}`, tuple: 'x64', variant: 'O0' },
    test: { skip: undefined, conditions: { ...NO_CONDITIONS, ...own } },
  }));

const sharesOf = (tests, count) =>
  Array.from({ length: count }, (_, at) => shareOf(new Set(tests), { index: at + 1, count }));

test('one shard owns each test, and a shard runs all that its tests need', (t) => {
  fc.assert(
    fc.property(
      fc.array(conditions, { maxLength: 12 }),
      fc.integer({ min: 1, max: 5 }),
      (all, count) => {
        const tests = testsFrom(all);
        const shares = sharesOf(tests, count);
        for (const one of tests) t.is(shares.filter(({ owned }) => owned.has(one)).length, 1);
        for (const { running, owned } of shares) {
          t.true([...owned].every((one) => running.has(one)));
          for (const {
            test: {
              conditions: { setups, cleanups, dependencies },
            },
          } of running)
            for (const id of [...setups, ...cleanups, ...dependencies])
              t.true(!tests[id] || running.has(tests[id]));
        }
      },
    ),
    SEEDED,
  );
});

test('tests are dealt evenly by name, in whatever order they were found', (t) => {
  const tests = testsFrom(Array(7).fill({}));
  for (const order of [tests, tests.toReversed()])
    t.deepEqual(
      sharesOf(order, 3).map(({ owned }) => [...owned].map(({ key }) => key.case).join('')),
      ['036', '14', '25'],
    );
});
