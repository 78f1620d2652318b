import test from 'ava';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { parse } from 'yaml';
import { project, repoRoot } from '../../helpers/project.js';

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

const WORKFLOW = '.github/workflows/kit-rt.yml';
const stepsIn = (text) => Object.values(parse(text).jobs).flatMap(({ steps }) => steps);

test('plain init writes the workflow for npm, and tells of --action', async (t) => {
  const repo = project(t, { '.gitmodules': '' });
  t.regex((await repo.kit(['init'])).stdout, /kit-rt init --action OWNER\/REPO@REF/);
  t.is(repo.read(WORKFLOW), readFileSync(`${repoRoot}/runner/cli/init-files/workflow.yml`, 'utf8'));
  const { stdout } = await repo.kit(['init', '--action', 'a/b@v1']);
  t.regex(stdout, /kit-rt\.yml does not use a\/b@v1\. To replace it, remove it/);
});

test('init --action uses that action in every job, and nothing of npm', async (t) => {
  const [repo, action] = [project(t), '1e3/kit.rt/sub@release/1.0+x'];
  const { stdout } = await repo.kit(['init', '--action', action]);
  t.notRegex(stdout + repo.read(WORKFLOW) + repo.read('kit-rt.json'), /npm|node|package/);
  t.deepEqual(
    stepsIn(repo.read(WORKFLOW)).flatMap((step) => (step.uses === action ? step.with : [])),
    [
      { 'run-tests': false },
      { tuple: '${{ matrix.tuple }}', shard: '${{ matrix.shard }}' },
      { 'run-tests': false },
    ],
  );
});

test('init refuses a bad --action before it writes anything', async (t) => {
  const repo = project(t);
  const shapes = ['', 'a/b', 'a@v1', 'a/b@', './a@v1', 'a/..@v1', 'a/b@v..1', 'https://a/b@v1'];
  for (const value of [...shapes, 'a/b@v1\n', 'a/b@v1 # c', 'a/b@${{ x }}', 'a/b@$&']) {
    const { exitCode, stderr } = await repo.kit(['init', `--action=${value}`]);
    t.is(exitCode, 2, value);
    t.regex(stderr, /is not of the form OWNER\/REPO@REF/);
  }
  t.deepEqual(readdirSync(repo.root), []);
});

test("init's workflow checks out the submodules of the repository above it", async (t) => {
  const repo = project(t, { '.git/HEAD': '', '.gitmodules': '[submodule "a"]\n', 'sub/.keep': '' });
  await repo.kit(['init'], { cwd: repo.path('sub') });
  const steps = stepsIn(repo.read(`sub/${WORKFLOW}`));
  t.deepEqual(
    steps.filter(({ uses }) => uses?.includes('checkout')).map((step) => step.with),
    Array(3).fill({ submodules: 'recursive' }),
  );
});
