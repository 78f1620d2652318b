import test from 'ava';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { systemWithoutQemu } from '../helpers/apt.js';
import { armSourceIn, demoCase } from '../helpers/packages.js';
import { project, repoRoot } from '../helpers/project.js';
import { GitHub } from './github.js';

const WORKFLOW = '.github/workflows/kit-rt.yml';
const reportIn = (folder) => JSON.parse(readFileSync(path.join(folder, 'results.json'), 'utf8'));
const labels = ({ results }) => results.map((one) => `${one.case} ${one.tuple} ${one.status}`);

/**
 * A fake npm whose `ci` links the work tree in as the kit-rt package. package.slow.test.js tests a real
 * installation.
 */
const FAKE_NPM = `#!/bin/sh
echo "npm $*"
[ "$1" = ci ] || exit 0
mkdir -p node_modules/.bin
ln -s "$KIT_RT_ROOT" node_modules/kit-rt
ln -s ../kit-rt/dist/bin/kit-rt.js node_modules/.bin/kit-rt
`;

function githubFor(repo, system = { PATH: process.env.PATH }) {
  writeFileSync(path.join(repo.tmp, 'npm'), FAKE_NPM, { mode: 0o755 });
  const env = { ...repo.env, ...system, PATH: `${repo.tmp}:${system.PATH}`, KIT_RT_ROOT: repoRoot };
  return new GitHub({ repository: repo.root, scratch: repo.tmp, env });
}

const useAction = (inputs) => [
  { uses: 'actions/checkout@v5' },
  { run: 'npm ci' },
  { uses: './node_modules/kit-rt', with: inputs },
];

test("init's workflow annotates a failure, uploads its shard, and fails the merge", async (t) => {
  const repo = project(t, {
    'kit-rt.json': '{ "tuples": ["x64", "rv64"] }',
    'cases/riscv.c':
      'int test_main(void) {\n#ifdef __riscv\n  return 7;\n#endif\n  return 42;\n}\n',
  });
  await repo.kit(['init']);
  const github = githubFor(repo);
  await github.runWorkflow(WORKFLOW);

  const [, , onRv64, merge] = github.jobs;
  t.deepEqual(
    github.jobs.map(({ name, isGreen }) => `${name} ${isGreen}`),
    ['plan true', 'test true', 'test false', 'merge false'],
  );
  t.regex(onRv64.log, /^::error file=cases\/riscv\.c,line=3,/m);
  t.regex(merge.summary, /cases\/riscv/);
  const merged = reportIn(github.artifacts.get('kit-rt-results'));
  t.true(merged.complete);
  t.deepEqual(labels(merged), [
    'cases/first x64 pass',
    'cases/first rv64 pass',
    'cases/riscv x64 pass',
    'cases/riscv rv64 fail',
  ]);
  const junit = readFileSync(`${github.artifacts.get('kit-rt-results')}/junit.xml`, 'utf8');
  t.regex(junit, /file="cases\/riscv\.c" line="3"/);
  t.is(github.caches.size, 2, 'the failed job saves its cache too');
  for (const folder of github.caches.values()) t.not(readdirSync(folder).length, 0);
});

test("init's workflow fails when a job's results never arrive", async (t) => {
  const repo = project(t, { 'kit-rt.json': '{ "tuples": ["x64", "rv64"] }' });
  await repo.kit(['init']);
  const github = githubFor(repo);
  github.hooks.beforeDownload = () => github.artifacts.delete('kit-rt-shard-1');
  await github.runWorkflow(WORKFLOW);

  t.deepEqual(
    github.jobs.map((job) => job.isGreen),
    [true, true, true, false],
  );
  t.regex(github.jobs.at(-1).log, /shard 1\/1 of rv64 is missing/);
});

test("init's workflow fails the merge, and does not skip it, when the plan fails", async (t) => {
  const repo = project(t, { 'kit-rt.json': '{ "tuples": ["z80"] }' });
  await repo.kit(['init']);
  const github = githubFor(repo);
  await github.runWorkflow(WORKFLOW);

  t.deepEqual(
    github.jobs.map(({ name, isGreen }) => `${name} ${isGreen}`),
    ['plan false', 'merge false'],
  );
});

test('our workflow runs every case on a main tuple, and a sample on another', async (t) => {
  const repo = project(t, { 'cases/other/plain.c': 'int test_main(void) { return 42; }\n' });
  const sample = ['cases/backtrace/backtrace_capture', 'cases/startup/read_only_data'];
  for (const name of ['.github', 'action.yml', 'package.json', ...sample.map((id) => `${id}.c`)]) {
    cpSync(path.join(repoRoot, name), repo.path(name), { recursive: true });
  }
  symlinkSync(path.join(repoRoot, 'dist'), repo.path('dist'));
  const github = githubFor(repo);
  github.hooks.outputs = (outputs) => {
    if (!outputs.matrix) return outputs;
    const { include } = JSON.parse(outputs.matrix);
    t.is(include.length, 24);
    const two = include.filter(({ tuple }) => ['rv64', 's390x'].includes(tuple));
    return { matrix: JSON.stringify({ include: two }) };
  };
  await github.runWorkflow('.github/workflows/ci.yml');

  for (const job of github.jobs) t.true(job.isGreen, job.log);
  t.regex(github.jobs[0].log, /npm run lint\nnpm run typecheck\nnpm test/);
  const { results } = reportIn(github.artifacts.get('results'));
  const casesOn = (tuple) => results.filter((one) => one.tuple === tuple).map((one) => one.case);
  t.is(casesOn('rv64').length, 3 * 4);
  t.deepEqual(casesOn('s390x'), sample);
});

test("the action's inputs stay text", async (t) => {
  const repo = project(t, {
    'a b/other.json': '{ "cflags": ["-DFIRST=40"] }',
    'a b/$(touch ran) *.c': 'int test_main(void) { return FIRST + SECOND; }\n',
    'a b/not chosen.c': 'int test_main(void) { return 1; }\n',
  });
  const job = await githubFor(repo).runJob(
    'test',
    useAction({
      tuple: 'x64, rv64',
      args: `"$(touch ran) *.c"\n--cflags='-O1 -DSECOND=2'`,
      config: 'other.json',
      out: '-out; touch ran',
      'working-directory': 'a b',
    }),
  );
  t.true(job.isGreen, job.log);
  t.deepEqual(labels(reportIn(`${job.workspace}/a b/-out; touch ran`)), [
    '$(touch ran) * x64 pass',
    '$(touch ran) * rv64 pass',
  ]);
  t.false(existsSync(`${job.workspace}/a b/ran`));
});

test('an open quote in args fails the action before a part of them is run', async (t) => {
  const repo = project(t, { 'cases/a.c': 'int test_main(void) { return 42; }\n' });
  const github = githubFor(repo);
  const job = await github.runJob('test', useAction({ args: 'cases "more', cache: 'false' }));
  t.false(job.isGreen);
  t.regex(job.log, /unmatched double quote/);
  t.false(existsSync(`${job.workspace}/results`));
  t.is(github.caches.size, 0);
});

test('the action installs a toolchain once, and later jobs get it from the cache', async (t) => {
  const repo = project(t, { 'cases/a.c': 'int test_main(void) { return 42; }\n' });
  const source = path.join(repo.tmp, 'apt');
  const github = githubFor(repo, await systemWithoutQemu(source));
  const first = await github.runJob('test', useAction({ tuple: 'rv32' }));
  t.true(first.isGreen, first.log);
  t.regex(first.log, /Unpacking qemu-user/);
  rmSync(`${source}/qemu-user.deb`);
  const second = await github.runJob('test', useAction({ tuple: 'rv32', shard: '1/2' }));
  t.true(second.isGreen, second.log);
  t.notRegex(second.log, /Unpacking/);
});

for (const install of ['user', 'system'])
  test(`the action caches the project's packages, with install: ${install}`, async (t) => {
    const repo = project(t, { 'cases/a.c': demoCase() });
    const source = path.join(repo.tmp, 'apt');
    const github = githubFor(repo, { PATH: process.env.PATH, ...(await armSourceIn(source)) });
    const inputs = { tuple: 'arm', packages: 'libdemo-dev', install };
    const first = await github.runJob('test', useAction(inputs));
    t.true(first.isGreen, first.log);
    t.regex(first.log, /Unpacking libdemo1/);
    rmSync(`${source}/libdemo1.deb`);
    const second = await github.runJob('test', useAction(inputs));
    t.true(second.isGreen, second.log);
    t.notRegex(second.log, /Unpacking/);
  });

test('the workflows and the action use only actions that are built for Node 24', (t) => {
  const least = {
    checkout: 5,
    'setup-node': 5,
    cache: 5,
    'upload-artifact': 6,
    'download-artifact': 7,
  };
  for (const file of [
    'action.yml',
    '.github/workflows/ci.yml',
    'runner/cli/init-files/workflow.yml',
  ]) {
    const uses = [
      ...readFileSync(`${repoRoot}/${file}`, 'utf8').matchAll(/actions\/([\w-]+)\S*@v(\d+)/g),
    ];
    t.not(uses.length, 0);
    for (const [text, name, major] of uses)
      t.true(Number(major) >= least[name], `${file}: ${text}`);
  }
});
