import test from 'ava';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { project, repoRoot } from '../helpers/project.js';
import { mutants } from './mutants/table.js';

const folder = path.join(repoRoot, 'test/cases/mutants');

/** Runs the named bundled cases on one tuple. Gives each one's status and exit code, by name. */
async function run(t, tuple, names, args = []) {
  const filter = `^cases/(${names.join('|')})$`;
  const { results, exitCode, all } = await project(t).test([
    '--bundled',
    `--tuple=${tuple}`,
    `--filter=${filter}`,
    ...args,
  ]);
  const verdicts = results.map((one) => [
    one.case.replace('cases/', ''),
    [one.status, one.exitCode],
  ]);
  return { verdicts: Object.fromEntries(verdicts), exitCode, all };
}

const settingOf = ({ tuple, opt }) => `${tuple} at O${opt}`;

for (const setting of new Set(mutants.map(settingOf))) {
  test.serial(`with no mutant, the same cases pass on ${setting}`, async (t) => {
    const alike = mutants.filter((mutant) => settingOf(mutant) === setting);
    const names = alike.flatMap(({ caughtBy }) => Object.keys(caughtBy));
    const { verdicts, exitCode, all } = await run(t, alike[0].tuple, names, [
      `--opt=${alike[0].opt}`,
    ]);
    t.deepEqual(verdicts, Object.fromEntries(names.map((name) => [name, ['pass', 42]])), all);
    t.is(exitCode, 0);
  });
}

for (const { name, source, cflags, tuple, opt, caughtBy } of mutants) {
  test.serial(`the suite catches ${name} on ${tuple}`, async (t) => {
    const change = source ? `--sources=${path.join(folder, source)}` : `--cflags=${cflags}`;
    const { verdicts, exitCode, all } = await run(t, tuple, Object.keys(caughtBy), [
      `--opt=${opt}`,
      change,
    ]);
    const failures = Object.entries(caughtBy).map(([id, check]) => [id, ['fail', check]]);
    t.deepEqual(verdicts, Object.fromEntries(failures), all);
    t.is(exitCode, 1);
  });
}

test('every wrong routine in the folder is in the table', (t) => {
  const files = readdirSync(folder).filter((file) => file.endsWith('.c'));
  t.deepEqual(mutants.flatMap(({ source }) => source ?? []).toSorted(), files.toSorted());
});
