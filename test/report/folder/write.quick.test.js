import test from 'ava';
import { readdirSync } from 'node:fs';
import { createFileReporter } from '../../../runner/report/folder/write.ts';
import { loadReport } from '../../../runner/report/folder/load.ts';
import { project } from '../../helpers/project.js';
import { failureFullOf, HOSTILE, reportOf, resultOf, save } from '../fixtures.js';

const { runner, startedAt, suites } = reportOf([]);
const started = { type: 'run-started', info: { runner, startedAt, suites }, total: 1 };

test('results.json holds the report as it is', async (t) => {
  const { root, report } = project(t);
  for (const results of [[], [resultOf(), failureFullOf(HOSTILE)]]) {
    await save(root, reportOf(results));
    t.deepEqual(report('.'), JSON.parse(JSON.stringify(reportOf(results))));
  }
  t.deepEqual(readdirSync(root).sort(), ['index.html', 'junit.xml', 'results.json']);
});

test("once a run has started, the last run's passing reports are gone", async (t) => {
  const { root } = project(t, { 'notes.txt': 'mine' });
  await save(root, reportOf([resultOf()]));
  await createFileReporter({ out: root })(started);
  t.deepEqual(readdirSync(root).sort(), ['notes.txt', 'results.json']);
  t.like(loadReport(root), { complete: false, results: [] });
});

test('a folder that cannot be written is refused at the start, with the fix', async (t) => {
  const { path } = project(t, { file: '', 'a/junit.xml/x': '', 'b/results.json/x': '' });
  for (const out of ['file', 'file/results', 'a', 'b']) {
    await t.throwsAsync(createFileReporter({ out: path(out) })(started), {
      name: 'UserError',
      message: new RegExp(`${path(out)}.*--out`),
    });
  }
});
