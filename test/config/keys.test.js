import test from 'ava';
import { existsSync } from 'node:fs';
import { abi, run } from '../../runner/api.ts';
import { refused } from '../helpers/cases.js';
import { project } from '../helpers/project.js';

test('the API names an option that it does not know', async (t) => {
  const cwd = project(t).root;
  for (const start of [run, abi])
    await t.throwsAsync(start({ cwd, tuple: 's390x' }).next(), {
      name: 'UserError',
      message: /unknown key "tuple"\. .*"tuples"/,
    });
  await t.throwsAsync(run({ cwd, toolchains: {} }).next(), { message: /Only kit-rt\.json/ });
});

test('the API does not take the text "false" for true', async (t) => {
  await t.throwsAsync(run({ cwd: project(t).root, update: 'false' }).next(), {
    name: 'UserError',
    message: /"update" is 'false'\. Give a boolean/,
  });
});

test("a switch of the wrong type does not leave the last run's green report", async (t) => {
  const p = project(t, { 'cases/a.c': 'int test_main(void) { return 42; }' });
  t.is((await p.test(['--tuple', 'x64'])).exitCode, 0);
  await t.throwsAsync(run({ cwd: p.root, out: 'results', cache: 'no' }).next());
  t.false(existsSync(p.path('results/junit.xml')));
});

test('a key that the config sets twice is refused at any depth', async (t) => {
  const configs = {
    '2: "cases" is already set on line 1': '{"cases": "a",\n"c\\u0061ses": "b",}',
    '1: "env.A" is': '{"env": {"A": "1", "A": "2"}}',
    '1: "overrides.1.match" is': '{"overrides": [{"match": "a"}, {"match": "b", "match": "c"}]}',
  };
  for (const [message, config] of Object.entries(configs)) {
    const p = project(t, { 'kit-rt.json': config });
    refused(t, await p.kit(['list']), new RegExp(`kit-rt.json:${message}`));
  }
});
