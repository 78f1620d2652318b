import test from 'ava';
import { mergeReports } from '../../runner/report/merge/merge.ts';
import { reportOf, resultOf } from './fixtures.js';

test('of a fixture that ran in several shards, the worst result is kept in any order', (t) => {
  const inputOf = (status, borrowed) => ({
    name: status,
    report: reportOf([resultOf({ status, borrowed })]),
  });
  for (const [better, worse] of [
    ['pass', 'flaky'],
    ['flaky', 'fail'],
    ['fail', 'error'],
  ]) {
    for (const isOwnerWorse of [true, false]) {
      const inputs = [inputOf(better, isOwnerWorse), inputOf(worse, !isOwnerWorse)];
      for (const ordered of [inputs, inputs.toReversed()])
        t.like(mergeReports(ordered, [], []), {
          complete: true,
          results: [{ status: worse, borrowed: undefined }],
        });
    }
  }
});
