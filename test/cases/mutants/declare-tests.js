import test from 'ava';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { project } from '../../helpers/project.js';
import { editingTuple } from './kinds.js';

// With one cache for all the mutants, each tuple's runtime is built only once.
const cache = mkdtempSync(path.join(tmpdir(), 'kit-test-'));
test.after.always(() => rmSync(cache, { recursive: true, force: true }));

/** Runs the named bundled cases on one tuple. Gives each one's status and exit code, by name. */
async function run(t, names, { tuple, opt, args = [], edit = '' }) {
  const config = { toolchains: { 'x64-edited': editingTuple(edit) } };
  const { results, exitCode, all } = await project(t, {
    'kit-rt.json': JSON.stringify(config),
  }).test([
    '--bundled',
    `--tuple=${tuple}`,
    `--opt=${opt}`,
    `--filter=^cases/(${names.join('|')})$`,
    `--cache-dir=${cache}`,
    ...args,
  ]);
  const verdicts = results.map((one) => [
    one.case.replace('cases/', ''),
    [one.status, one.exitCode],
  ]);
  return { verdicts: Object.fromEntries(verdicts), exitCode, all };
}

const settingOf = ({ tuple, opt }) => `${tuple} at O${opt}`;

/** Declares a test for each mutant, and tests that the same cases pass without one. */
export function declareMutantTests(mutants) {
  for (const setting of new Set(mutants.map(settingOf))) {
    test.serial(`with no mutant, the same cases pass on ${setting}`, async (t) => {
      const alike = mutants.filter((mutant) => settingOf(mutant) === setting);
      const names = [...new Set(alike.flatMap(({ caughtBy }) => Object.keys(caughtBy)))];
      const [{ tuple, opt }] = alike;
      const { verdicts, exitCode, all } = await run(t, names, { tuple, opt });
      t.deepEqual(
        names.filter((name) => verdicts[name]?.[0] !== 'pass'),
        [],
        all,
      );
      t.is(exitCode, 0);
    });
  }

  for (const mutant of mutants) {
    const { name, tuple, caughtBy } = mutant;
    test.serial(`the suite catches ${name} on ${tuple}`, async (t) => {
      const { verdicts, exitCode, all } = await run(t, Object.keys(caughtBy), mutant);
      const failures = Object.entries(caughtBy).map(([id, check]) => [id, ['fail', check]]);
      t.deepEqual(verdicts, Object.fromEntries(failures), all);
      t.is(exitCode, 1);
    });
  }
}
