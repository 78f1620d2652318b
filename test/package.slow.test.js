import test from 'ava';
import { execa } from 'execa';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { project, repoRoot } from './helpers/project.js';

const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
const stamps = (folder) =>
  filesIn(folder).map((file) => `${file} ${statSync(path.join(folder, file)).mtimeMs}`);

/**
 * Copies the work tree with its npm packages but without dist/. Packing rebuilds dist/, which would
 * disturb other tests if it were done in place.
 */
function copyOfCheckout(folder) {
  const left = ['.git', 'dist', 'node_modules', 'results', 'test'];
  for (const name of readdirSync(repoRoot).filter((one) => !left.includes(one))) {
    cpSync(path.join(repoRoot, name), path.join(folder, name), { recursive: true });
  }
  const [from, to] = [repoRoot, folder].map((root) => path.join(root, 'node_modules'));
  cpSync(`${from}/tinypool`, `${to}/tinypool`, { recursive: true });
  for (const name of readdirSync(from).filter((one) => !/^(tinypool|\.package-lock)/.test(one))) {
    symlinkSync(`${from}/${name}`, `${to}/${name}`);
  }
  return folder;
}

const CONSUMER = `import { exitStatusOf, run, type Status } from 'kit-rt';
for await (const event of run({ tuples: ['rv64'], opt: 0 })) {
  if (event.type === 'case-finished') console.log(event.result.status satisfies Status);
  if (event.type === 'run-finished') console.log(exitStatusOf(event.report));
  // @ts-expect-error Only some events have a result.
  void event.result;
}
// @ts-expect-error The option is "tuples".
void (() => run({ tuple: 'rv64' }));
`;

test("the package installs offline by init's advice, and works from its own folder", async (t) => {
  const repo = project(t);
  const env = {
    ...repo.env,
    npm_config_offline: 'true',
    npm_config_cache: path.join(repo.tmp, 'npm'),
    npm_config_audit: 'false',
  };
  const $ = execa({ cwd: repo.root, env, stdin: 'ignore' });
  const checkout = copyOfCheckout(path.join(repo.tmp, 'kit rt'));
  const { stdout: advice } = await repo.kit(['init']);
  for (const [command] of advice.matchAll(/(?<=^ {2})\S.*/gm)) {
    await $`sh -c ${command.replace(/^npm pack .*/, `npm pack '${checkout}'`)}`;
  }

  const installed = repo.path('node_modules/kit-rt');
  const before = stamps(installed);
  const kit = repo.path('node_modules/.bin/kit-rt');
  t.notRegex((await $`${kit} init`).stdout, /npm install/);
  t.true(existsSync(repo.path(JSON.parse(repo.read('kit-rt.json')).$schema)));
  for (const folder of ['cases', 'toolchains', 'runner/cli/init-files']) {
    t.deepEqual(filesIn(`${installed}/${folder}`), filesIn(`${checkout}/${folder}`));
  }
  t.true(existsSync(`${installed}/action.yml`));
  t.regex(readFileSync(`${installed}/dist/LICENSES.txt`, 'utf8'), /==== execa .*\n\nMIT/);

  await $`${kit} test --bundled --tuple rv64 --opt 0 --filter backtrace_capture`;
  t.like(repo.report().results, [{ case: 'cases/backtrace/backtrace_capture', status: 'pass' }]);
  repo.write('crash.c', 'int test_main(void) { return *(volatile int *)0; }\n');
  await $({ reject: false })`${kit} test crash.c --tuple rv64 --opt 0`;
  t.is(repo.report().results[0].threads[0].frames[0].function, 'test_main');

  repo.write('consumer.mts', CONSUMER);
  await $`${checkout}/node_modules/.bin/tsc --strict --module nodenext --target es2023 consumer.mts`;
  t.is((await $`${process.execPath} consumer.mjs`).stdout, 'pass\n0');
  t.deepEqual(stamps(installed), before);
});
