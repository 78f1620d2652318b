import test from 'ava';
import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { run } from '../../../runner/api.ts';
import { hosted, refused, returning, X64 } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';
import { reportOf, resultOf, save } from '../fixtures.js';

const MINE = {
  'index.html': '<!doctype html>\n<title>kit-rt: my notes</title>\n',
  'results.json': '{"version": 1, "results": []}',
  'junit.xml': '<?xml version="1.0"?>\n<testsuites name="pytest" tests="1"/>\n',
};

for (const [name, content] of Object.entries(MINE)) {
  test.serial(`the user's own ${name} stops every command that writes reports`, async (t) => {
    const p = project(t, { 'cases/a.c': returning(42), [`site/${name}`]: content });
    await save(p.path('in'), reportOf([resultOf()]));
    for (const args of [
      ['test', ...X64],
      ['test', '--tuple', 'nosuch'],
      ['test', '--no-such-flag'],
      ['abi', '--cc', 'gcc'],
      ['merge', 'in'],
    ])
      refused(t, await p.kit([...args, '--out', 'site']), new RegExp(`site/${name}, which kit-rt`));
    await t.throwsAsync(run({ cwd: p.root, out: 'site' }).next(), { message: /did not write/ });
    t.deepEqual(readdirSync(p.path('site')), [name]);
    t.is(p.read(`site/${name}`), content);
  });
}

test.serial("a link is the user's, and the reports beside it are still withdrawn", async (t) => {
  const p = project(t, { 'cases/a.c': returning(42) });
  for (const out of ['archive', 'results']) await save(p.path(out), reportOf([resultOf()]));
  for (const target of ['../archive/index.html', 'nowhere']) {
    p.link('results/index.html', target);
    refused(t, await p.kit(['test', ...X64]), /results\/index\.html/);
    t.is(readlinkSync(p.path('results/index.html')), target);
  }
  t.false(p.report().complete);
  t.false(existsSync(p.path('results/junit.xml')));
});

test.serial('a file that appears during the run is not replaced', async (t) => {
  const p = project(t);
  const page = p.path('results/index.html');
  p.write('cases/a.c', hosted(`fputs("mine", fopen("${page}", "w")); return 0;`));
  refused(t, await p.kit(['test', ...X64]), /results\/index\.html/);
  t.is(p.read('results/index.html'), 'mine');
});

test.serial('a report that is cut short, or whose keys were sorted, is replaced', async (t) => {
  const p = project(t);
  const report = reportOf([resultOf()]);
  const sorted = JSON.stringify(report, Object.keys(report).toSorted());
  for (const old of [JSON.stringify(report, null, 2).slice(0, 80), sorted, '']) {
    p.write('results/results.json', old);
    await save(p.path('results'), report);
    t.is(p.report().results[0].case, 'cases/a');
  }
});

test.serial("profile replaces its own files, and none of the user's", async (t) => {
  const busy = 'int test_main(void) { for (volatile int i = 0; i < 30000000; i++); return 42; }';
  const p = project(t, { 'a.c': busy });
  const profile = (out) => p.kit(['profile', 'a.c', ...X64, '--out', out]);
  for (const name of ['profile.html', 'profile.json', 'profile.folded']) {
    p.write(`${name}.d/${name}`, 'main;work 3\n');
    refused(t, await profile(`${name}.d`), new RegExp(`/${name}, which kit-rt did not write`));
    t.is(p.read(`${name}.d/${name}`), 'main;work 3\n');
  }
  for (const time of ['first', 'second']) t.is((await profile('results')).exitCode, 0, time);
});

test.serial('reduce does not replace a link that leads nowhere', async (t) => {
  const p = project(t, { 'a.c': returning(1) });
  p.link('results/reduced.c', 'elsewhere');
  refused(t, await p.kit(['reduce', 'a.c', ...X64, '--time', '1s']), /reduced\.c, which reduce/);
  t.is(readlinkSync(p.path('results/reduced.c')), 'elsewhere');
});

test.serial("clearing and trimming the cache spare the user's files in its folder", async (t) => {
  const p = project(t, { 'cases/a.c': returning(42), 'mine/notes/a.txt': 'x', 'mine/b.txt': 'x' });
  p.link('cache/kit-rt-v1', '../mine');
  await p.test([...X64, '--cache-dir', 'cache', '--cache-size', '1MB']);
  t.regex((await p.kit(['cache', 'clear', '--cache-dir', 'cache'])).stdout, /^Removed [1-9]/);
  t.deepEqual(readdirSync(p.path('mine'), { recursive: true }).toSorted(), [
    'b.txt',
    'notes',
    'notes/a.txt',
  ]);
});
