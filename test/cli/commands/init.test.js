import test from 'ava';
import { existsSync, symlinkSync } from 'node:fs';
import { project } from '../../helpers/project.js';

test('in an empty folder, init and then test pass', async (t) => {
  const repo = project(t);
  const { exitCode, stdout } = await repo.kit(['init']);
  t.is(exitCode, 0);
  t.regex(stdout, /npm install --save-dev \.\/kit-rt-[\d.]+tgz/);
  t.regex(stdout, /> package\.json/);
  const run = await repo.test();
  t.is(run.exitCode, 0);
  t.deepEqual(
    run.results.map((one) => `${one.case} ${one.status}`),
    Array(6).fill('cases/first pass'),
  );
});

test('init overwrites nothing, and follows no link', async (t) => {
  const repo = project(t, { 'cases/first.c': 'mine', 'package.json': '{}' });
  symlinkSync('elsewhere.json', repo.path('kit-rt.json'));
  const { exitCode, stdout } = await repo.kit(['init']);
  t.is(exitCode, 0);
  t.regex(stdout, /^Kept +kit-rt\.json.*\nKept +cases\/first\.c.*\nWrote \.github/);
  t.is(repo.read('cases/first.c'), 'mine');
  t.false(existsSync(repo.path('elsewhere.json')));
  t.notRegex(stdout, /> package\.json/, 'its advice must not overwrite package.json');
});

test('init names a file that stands where a folder must', async (t) => {
  const { exitCode, stderr } = await project(t, { cases: '' }).kit(['init']);
  t.is(exitCode, 2);
  t.regex(stderr, /cannot write cases\/first\.c: a file is in the way/);
});

test('init says when GitHub would not find the workflow', async (t) => {
  const repo = project(t, { '.git/HEAD': '', 'tests/.keep': '' });
  const note = /only at the top of the repository/;
  t.regex((await repo.kit(['init'], { cwd: repo.path('tests') })).stdout, note);
  t.notRegex((await repo.kit(['init'])).stdout, note);
});
