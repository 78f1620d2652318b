import test from 'ava';
import { execa } from 'execa';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { project, repoRoot } from './helpers/project.js';

const folders = readdirSync(`${repoRoot}/runner`).filter(
  (name) => !name.includes('.') && name !== 'supervisor',
);

/** Reads from docs/architecture.md which folders each folder may import. */
function documentedImports() {
  const page = readFileSync(`${repoRoot}/docs/architecture.md`, 'utf8');
  const rows = Array.from(
    page.matchAll(/^\| `(\w+)\/` +\|[^|]+\|([^|]+)\|$/gm),
    ([, folder, cell]) => {
      const named = cell.trim() === 'All' ? folders : (cell.match(/\w+/g) ?? []);
      return [folder, named.filter((name) => name !== folder).toSorted()];
    },
  );
  return Object.fromEntries(rows);
}

async function refusedFilesIn(p) {
  const { stdout } = await execa(`${repoRoot}/node_modules/.bin/oxlint`, ['--format=json'], {
    cwd: p.root,
    reject: false,
  });
  return JSON.parse(stdout)
    .diagnostics.filter(({ code }) => code.includes('no-restricted-imports'))
    .map(({ filename }) => filename);
}

test('the linter allows exactly the imports that the docs list', async (t) => {
  const p = project(t);
  cpSync(`${repoRoot}/.oxlintrc.json`, p.path('.oxlintrc.json'));
  const forms = {
    static: (target) => `export { one } from '../../${target}/one.ts';`,
    dynamic: (target) => `export const loaded = import('../../${target}/one.ts');`,
  };
  for (const [form, importOf] of Object.entries(forms))
    for (const from of folders)
      for (const target of folders)
        p.write(`runner/${from}/${form}/${target}.ts`, importOf(target));
  const refusedFiles = await refusedFilesIn(p);
  for (const form of Object.keys(forms)) {
    const allowed = folders.map((from) => [
      from,
      folders.filter(
        (target) =>
          target !== from && !refusedFiles.includes(`runner/${from}/${form}/${target}.ts`),
      ),
    ]);
    t.deepEqual(Object.fromEntries(allowed), documentedImports(), form);
  }
});

test('the linter keeps the plug-ins behind their interfaces', async (t) => {
  const p = project(t);
  cpSync(`${repoRoot}/.oxlintrc.json`, p.path('.oxlintrc.json'));
  const hidden = ['sources/cmake', 'sources/tree/record', 'sources/new', 'platforms/linux'];
  const users = ['cli', 'run', 'hunt', 'diagnose'];
  for (const from of users)
    for (const [at, target] of [...hidden, 'sources', 'platforms'].entries())
      p.write(`runner/${from}/${at}.ts`, `export { one } from '../${target}/one.ts';`);
  t.deepEqual(
    (await refusedFilesIn(p)).toSorted(),
    users.flatMap((from) => hidden.map((_, at) => `runner/${from}/${at}.ts`)).toSorted(),
  );
});

test('every source file that docs/architecture.md names exists', (t) => {
  const page = readFileSync(`${repoRoot}/docs/architecture.md`, 'utf8');
  const files = Array.from(page.matchAll(/`([\w./-]+\.(?:ts|js|c))`/g), ([, file]) => file);
  t.true(files.includes('run/plan.ts'));
  t.deepEqual(
    files.filter((file) => !['.', 'runner'].some((at) => existsSync(`${repoRoot}/${at}/${file}`))),
    [],
  );
});

test('no two files declare a type, a class or an export of the same name', (t) => {
  const declaration =
    /^(?:export (?:async )?(?:function\*?|const)|(?:export )?(?:class|interface|type)) (\w+)/gm;
  const names = readdirSync(`${repoRoot}/runner`, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) =>
      Array.from(
        readFileSync(`${repoRoot}/runner/${file}`, 'utf8').matchAll(declaration),
        ([, name]) => name,
      ),
    );
  t.true(names.includes('evaluate'));
  t.deepEqual(
    names.filter((name, index) => names.indexOf(name) !== index),
    [],
  );
});
