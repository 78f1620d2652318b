// Runs the action as GitHub gets it from a repository: unbuilt, and with no npm packages.
import test from 'ava';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { copyKit, project, repoRoot } from '../helpers/project.js';
import { GitHub } from './github.js';

const ACTION = 'owner/kit-rt@v1';
const SOURCES = ['action.yml', 'cases', 'runner', 'scripts', 'toolchains'];
const MANIFESTS = ['package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.types.json'];

/** It takes the packages from the work tree. package.slow.test.js tests a real installation. */
const FAKE_NPM = `#!/bin/sh\necho "npm $1"\nln -s "$KIT_RT_ROOT/node_modules" node_modules\n`;

function githubWithAction(t, repo) {
  const remote = project(t);
  copyKit(remote, [...SOURCES, ...MANIFESTS]);
  writeFileSync(`${repo.tmp}/npm`, FAKE_NPM, { mode: 0o755 });
  const env = { ...repo.env, PATH: `${repo.tmp}:${process.env.PATH}`, KIT_RT_ROOT: repoRoot };
  const remotes = { [ACTION]: remote.path('kit') };
  return new GitHub({ repository: repo.root, scratch: repo.tmp, env, remotes });
}

const hasBuilt = ({ log }) => log.includes('npm install');

test('the workflow of init --action builds kit-rt once, and gets submodules', async (t) => {
  const repo = project(t, {
    'kit-rt.json': '{ "tuples": ["x64", "rv64"] }',
    '.gitmodules': '[submodule "lib"]\n\tpath = lib\n',
    'lib/answer.h': '#ifdef __riscv\n#define ANSWER 7\n#else\n#define ANSWER 42\n#endif\n',
    'cases/first.c': '#include "../lib/answer.h"\nint test_main(void) { return ANSWER; }\n',
  });
  await repo.kit(['init', '--action', ACTION]);
  const github = githubWithAction(t, repo);
  await github.runWorkflow('.github/workflows/kit-rt.yml');

  t.deepEqual(
    github.jobs.map((job) => `${job.name} green:${job.isGreen} built:${hasBuilt(job)}`),
    [
      'plan green:true built:true',
      'test green:true built:false',
      'test green:false built:false',
      'merge green:false built:false',
    ],
    github.jobs.map(({ log }) => log).join('\n'),
  );
  const merged = readFileSync(`${github.artifacts.get('kit-rt-results')}/results.json`, 'utf8');
  t.deepEqual(
    JSON.parse(merged).results.map(({ tuple, status }) => `${tuple} ${status}`),
    ['x64 pass', 'rv64 fail'],
  );
  t.false(existsSync(`${github.jobs[0].workspace}/results`), 'the plan runs no tests');

  const steps = [{ uses: ACTION, with: { 'run-tests': false } }, { run: 'kit-rt --version' }];
  const kept = await github.runJob('kept', steps);
  t.true(kept.isGreen, kept.log);
  t.false(existsSync(`${kept.workspace}/../node`), 'a Node that is new enough is used');

  appendFileSync(`${github.remotes[ACTION]}/runner/api.ts`, '// The tag has moved.\n');
  const OLD = `Object.defineProperty(process.versions, 'node', { value: '20.9.0' })`;
  writeFileSync(`${repo.tmp}/old.cjs`, OLD);
  const oldNode = `#!/bin/sh\nexec '${process.execPath}' -r '${repo.tmp}/old.cjs' "$@"\n`;
  writeFileSync(`${repo.tmp}/node`, oldNode, { mode: 0o755 });
  const moved = await github.runJob('moved, with an old Node', steps);
  t.true(moved.isGreen, moved.log);
  t.true(hasBuilt(moved));
});

test('a mistyped run-tests fails, and does not leave the tests out', async (t) => {
  const github = githubWithAction(t, project(t));
  const job = await github.runJob('test', [{ uses: ACTION, with: { 'run-tests': 'yes' } }]);
  t.false(job.isGreen);
  t.regex(job.log, /::error::The input "run-tests" must be/);
});
