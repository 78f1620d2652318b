import test from 'ava';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compareText } from '../../../runner/model/text/words.ts';
import { loadReport } from '../../../runner/report/folder/load.ts';
import { project } from '../../helpers/project.js';
import { reportOf, resultOf, save } from '../fixtures.js';

// Release 0.1.0 wrote this file. Never regenerate it: every later release must open it.
const stored = fileURLToPath(new URL('stored/version-1.json', import.meta.url));
const storedText = readFileSync(stored, 'utf8');

test('a stored version 1 report opens with nothing lost', (t) => {
  t.deepEqual(loadReport(stored), JSON.parse(storedText));
});

test('a byte-order mark and CRLF make no difference', (t) => {
  const { root } = project(t, { 'results.json': `\ufeff${storedText.replaceAll('\n', '\r\n')}` });
  t.deepEqual(loadReport(root), loadReport(stored));
});

test('a report with only the essential fields opens and can be drawn', async (t) => {
  const results = [{ case: 'a', tuple: 'rv64', variant: 'O0', status: 'crash' }];
  const { root, path, read } = project(t, {
    'results.json': JSON.stringify({ version: 1, complete: true, results }),
  });
  await save(path('out'), loadReport(root));
  t.regex(read('out/junit.xml'), /<testsuite name="rv64 O0".*failures="1"/);
});

const json = (results, fields) => JSON.stringify(reportOf(results, fields));

for (const [fault, content, message] of [
  ['empty', '', /results\.json is damaged: it is not whole JSON/],
  ['cut short', storedText.slice(0, 300), /is damaged: it is not whole JSON/],
  ['of something else', '[]', /is damaged/],
  ['of a newer version', '{"version":2}', /has version 2.*Upgrade kit-rt/],
  ['without its flag', json([], { complete: undefined }), /complete is missing/],
  ['with an unknown status', json([resultOf({ status: 'ok' })]), /results\.0\.status is not valid/],
  ['with one result twice', json([resultOf(), resultOf()]), /holds cases\/a on rv64 O0 twice/],
  [
    'of shard 3/2',
    json([], { shard: { index: 3, count: 2, plan: '', planned: 0 } }),
    /shard is not valid/,
  ],
]) {
  test(`a file ${fault} is refused by name`, (t) => {
    const { root } = project(t, { 'results.json': content });
    t.throws(() => loadReport(root), { name: 'UserError', message });
  });
}

test('a missing folder or file is named', (t) => {
  const { root, path } = project(t);
  t.throws(() => loadReport(root), { name: 'UserError', message: /there is no .*results\.json/ });
  t.throws(() => loadReport(path('gone')), { name: 'UserError', message: /there is no .*gone/ });
});

test('a report with any one value altered is either refused or can be drawn', async (t) => {
  const self = project(t);
  const { root, path } = self;
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.nat(150), fc.jsonValue({ maxDepth: 1 }), async (target, value) => {
      let seen = 0;
      self.write(
        'results.json',
        JSON.stringify(JSON.parse(storedText, (_, old) => (seen++ === target ? value : old))),
      );
      try {
        await save(path('out'), loadReport(root));
        outcomes.add('drawn');
      } catch (error) {
        outcomes.add(error.name);
      }
    }),
    { seed: 5, numRuns: 200 },
  );
  t.deepEqual([...outcomes].sort(compareText), ['UserError', 'drawn']);
});
