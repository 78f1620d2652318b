import test from 'ava';
import { stripVTControlCharacters } from 'node:util';
import { contextOf } from '../../runner/report/content/places.ts';
import { tableOf } from '../../runner/report/content/table.ts';
import { stepSummary } from '../../runner/report/github/summary.ts';
import { drawGrid } from '../../runner/report/terminal/grid.ts';
import { across, EVERY_TUPLE, failed, reportOf, suitesOf } from './fixtures.js';

const suites = suitesOf(EVERY_TUPLE);
const report = reportOf(
  [
    ...across('aligned', suites, ({ tuple }) => tuple === 'sparc64' && failed),
    ...across('trace', suites, ({ traits }) => traits.includes('musl') && failed),
  ],
  { suites },
);
const table = tableOf(report);

test('the grid leaves out the tuples on which nothing went wrong', (t) => {
  const lines = stripVTControlCharacters(drawGrid(table, 100)).split('\n');
  t.deepEqual(
    lines.map((line) => line.trim().replace(/ +/g, ' ')),
    [
      'aa64-musl arm-musl ppc64le-musl rv64-musl s390x-musl x64-musl x86-musl sparc64',
      'fails only on sparc64:',
      'aligned . . . . . . . F',
      'fails only on musl tuples:',
      'trace F F F F F F F .',
      '... and 21 more tuples, where none of these went wrong',
      '(. pass F fail)',
    ],
  );
});

test('a long list of tuples is told by those that it lacks', (t) => {
  const [row] = table.rows;
  const failure = row.results.find(({ status }) => status === 'fail');
  t.is(contextOf(failure, row, suites).at(-1), 'passes on all but sparc64');
});

test("GitHub's summary names every tuple in narrow tables", (t) => {
  const text = stepSummary(report, table, []);
  const rows = text.split('\n').filter((line) => line.startsWith('|'));
  t.is(Math.max(...rows.map((row) => row.split(' | ').length)), 8);
  for (const tuple of EVERY_TUPLE) t.true(text.includes(`<code>${tuple}</code>`), tuple);
  t.regex(text, /aligned<\/code> \| \*\*FAIL\*\* on <code>sparc64<\/code> \|/);
});
