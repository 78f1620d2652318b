import test from 'ava';
import fc from 'fast-check';
import { StreamCapture } from '../../../runner/model/stream-capture.ts';
import { failureLinesIn } from '../../../runner/model/text/failure-lines.ts';
import { clip } from '../../../runner/report/text.ts';
import { SEEDED } from '../../helpers/cases.js';

const outputWith = (line, at, count) =>
  Array.from({ length: count }, (_, n) => (n === at ? line : `ok error_case_${n}`)).join('\n');

test('lines that tell of a failure are picked, and counts of none are not', (t) => {
  const telling = ['FAIL: sum', 'not ok 3', 'a.c:3: error: wrong', '2 tests failed', 'FAILED: 1'];
  const quiet = ['0 failed', 'errors: 0', 'FAILED: 0', 'ok test_error_codes', 'no failures'];
  t.deepEqual(failureLinesIn([...quiet, ...telling].join('\n'), 20), telling);
  t.deepEqual(failureLinesIn('handles an error\nFAIL: sum', 1), ['FAIL: sum']);
});

test('the terminal keeps such a line wherever it is', (t) => {
  for (let at = 0; at < 80; at++) {
    const shown = clip(outputWith('FAIL: sum', at, 80), { chars: 4000, lines: 30 });
    t.is(shown.match(/FAIL: sum/g).length, 1);
    t.true(shown.split('\n').length < 35);
  }
});

test('a result keeps it too, however the stream was cut into chunks', (t) => {
  const numbers = [
    fc.nat(299),
    fc.integer({ min: 1, max: 3000 }),
    fc.integer({ min: 50, max: 900 }),
  ];
  fc.assert(
    fc.property(...numbers, (at, chunk, edge) => {
      const bytes = Buffer.from(outputWith('FAIL: sum', at, 300));
      const capture = new StreamCapture(500, 500);
      for (let start = 0; start < bytes.length; start += chunk)
        capture.push(bytes.subarray(start, start + chunk));
      t.regex(capture.text(edge, true), /FAIL: sum/);
    }),
    { ...SEEDED, numRuns: 1500 },
  );
});
