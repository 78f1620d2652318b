import test from 'ava';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { diffOutput, diffWithoutBlocking } from '../../runner/diagnose/diff.ts';
import { WorkerPool } from '../../runner/host/worker-pool.ts';
import { hosted, SEEDED, X64 } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test('a few changes anywhere in a long output give a diff that applies', (t) => {
  const lines = Array.from({ length: 8000 }, (_, at) => `${at}\n`);
  const change = fc.tuple(fc.nat(lines.length - 1), fc.constantFrom('', 'x\n', 'x\ny\n'));
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 8 }), (changes) => {
      const replaced = new Map(changes);
      const expected = lines.join('');
      const actual = lines.map((line, at) => replaced.get(at) ?? line).join('');
      const diff = diffOutput('a', Buffer.from(expected), Buffer.from(actual));
      t.true(applyPatch(expected, diff) === actual, diff);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});

test('a worker gives the same diff as the main thread', async (t) => {
  const workers = new WorkerPool(2);
  t.teardown(() => workers.close());
  const shared = Buffer.from(Array.from({ length: 12_000 }, (_, at) => `é ${at}\n`).join(''));
  const pieces = ['a\n', 'b\n', 'ü', '\r\n', [0xff], [0]].map((piece) => Buffer.from(piece));
  const part = fc.array(fc.constantFrom(...pieces), { maxLength: 300, size: 'max' });
  // The first byte is cut off, so that an output does not start where its memory does.
  const output = fc
    .tuple(part, part)
    .map(([head, tail]) => Buffer.concat([pieces[0], ...head, shared, ...tail]).subarray(1));
  let taskCount = 0;
  const counting = { run: (...task) => (taskCount++, workers.run(...task)) };
  await fc.assert(
    fc.asyncProperty(output, output, async (expected, actual) => {
      const diff = await diffWithoutBlocking(counting, 'a', expected, actual);
      t.is(diff, diffOutput('a', expected, actual));
    }),
    { ...SEEDED, numRuns: 30 },
  );
  t.is(taskCount, 30);
  await diffWithoutBlocking(counting, 'a', pieces[0], pieces[1]);
  t.is(taskCount, 30, 'a small diff needs no worker');
});

test('millions of lines are compared in little memory', async (t) => {
  const p = project(t, {
    'cases/a.c': hosted(`static char page[10000];
      for (int at = 0; at < 10000; at++) page[at] = at % 2 ? '\\n' : 'a';
      page[5000] = 'b';
      for (int left = 1000; left; left--) write(1, page, sizeof page);`),
    'cases/a.expected': 'a\n'.repeat(5_000_000),
    'peak.cjs':
      "process.on('exit', () => require('fs').writeFileSync('peak', `${process.resourceUsage().maxRSS}`));",
  });
  const { result } = await p.test(X64, {
    env: { NODE_OPTIONS: `--require ${p.path('peak.cjs')}` },
  });
  t.regex(result.diff, /^@@ -2498,\d+ \+2498,\d+ @@\n( a\n){3}(-a\n)?\+b\n/m);
  t.true(Number(p.read('peak')) < 300 * 1024, `${p.read('peak')} KB`);
});
