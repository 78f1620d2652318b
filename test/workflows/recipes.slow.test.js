// Runs the commands of the GitLab and Kubernetes recipes in docs/ci.md, as each shard would.
import test from 'ava';
import { execa } from 'execa';
import { cpSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { returning, verdicts } from '../helpers/cases.js';
import { cli, project, repoRoot } from '../helpers/project.js';

const page = readFileSync(`${repoRoot}/docs/ci.md`, 'utf8');
const sectionOn = (service) => page.split(/^## /m).find((text) => text.startsWith(service));
const recipeOf = (service) => parse(/```yaml\n([^]*?)```/.exec(sectionOn(service))[1]);

const FILES = {
  'kit-rt.json': '{ "tuples": "rv64" }',
  ...Object.fromEntries([...'abcd'].map((name) => [`cases/${name}.c`, returning(42)])),
  'cases/e.c': returning(7),
};
const VERDICTS = { a: 'pass', b: 'pass', c: 'pass', d: 'pass', e: 'fail: check 7' };

/** Gives a function that runs a command in a project, with `kit-rt` on the path as in the image. */
function imageFor(t) {
  const image = project(t);
  image.link('kit-rt', cli);
  const env = { ...image.env, PATH: `${image.root}:${process.env.PATH}` };
  return async (p, [file, ...args], more) =>
    (await execa(file, args, { cwd: p.root, env: { ...env, ...more }, reject: false })).exitCode;
}

test.serial("GitLab's jobs pass their shards on, and the merge names the failure", async (t) => {
  const { test: shard, merge } = recipeOf('GitLab');
  const run = imageFor(t);
  const merged = project(t, FILES);
  const statuses = [];
  for (let index = 1; index <= shard.parallel; index++) {
    const p = project(t, FILES);
    const env = { CI_NODE_INDEX: `${index}`, CI_NODE_TOTAL: `${shard.parallel}` };
    statuses.push(await run(p, ['sh', '-c', shard.script], env));
    for (const kept of shard.artifacts.paths)
      cpSync(p.path(kept), merged.path(kept), { recursive: true });
  }
  t.deepEqual(statuses, [1, 0, 0, 0]);
  t.deepEqual([shard.artifacts.when, merge.when], ['always', 'always']);
  t.is(await run(merged, ['sh', '-c', merge.script]), 1);
  t.deepEqual(verdicts(merged.report().results), VERDICTS);
  t.regex(merged.read(merge.artifacts.reports.junit), /file="cases\/e\.c" line="2"/);
});

test.serial("Kubernetes's pods share one claim, and together run every case", async (t) => {
  const { spec } = recipeOf('Kubernetes');
  const [{ command, args, image }] = spec.template.spec.containers;
  t.true(sectionOn('Kubernetes').includes(`in place of \`${image}\``));
  // Kubernetes would itself replace `$(NAME)` and `$$`.
  t.notRegex(args.join(), /\$\(\w+\)|\$\$/);
  const run = imageFor(t);
  const claim = project(t, FILES);
  const pods = Array.from({ length: spec.completions }, (_, index) =>
    run(claim, [...command.slice(command.indexOf('--') + 1), ...args], {
      JOB_COMPLETION_INDEX: `${index}`,
    }),
  );
  t.deepEqual(await Promise.all(pods), [1, 0, 0, 0]);
  const [merge] = /kit-rt merge [^`]*/.exec(sectionOn('Kubernetes'));
  t.is(await run(claim, ['sh', '-c', merge]), 1);
  t.deepEqual(verdicts(claim.report().results), VERDICTS);
});
