// Checks that batches, the cache and `--changed` give the same results as `--plain --no-cache`.
// docs/architecture.md says how to run it for longer.
import test from 'ava';
import fc from 'fast-check';
import { project } from '../helpers/project.js';
import { CLANGS } from '../helpers/tools.js';
import { anyEdit, applyEdit, lay } from './edits.js';

const SEED = Number(process.env.KIT_RT_TEST_SEED ?? 42);
const EDITS = Number(process.env.KIT_RT_TEST_EDITS ?? 10);
const EDITS_PER_PROJECT = 20;

const TARGETS = [
  { arch: 'riscv64', args: ['--tuple', 'rv64'] },
  { arch: 'x86_64', args: ['--tuple', 'x64', '--opt', '2'] },
  { arch: 'aarch64', args: ['--tuple', 'aa64'] },
  { arch: 'x86_64', args: ['--tuple', 'x64', '--cc', 'gcc'] },
  { arch: 'aarch64', args: ['--tuple', 'aa64', '--opt', '2', '--cc', CLANGS.at(-1)] },
  { arch: 'x86_64', args: ['--tuple', 'x64', '--cc', CLANGS[0]] },
];

async function resultsOf(p, out, args) {
  const { all, exitCode } = await p.kit(['test', ...args, '--out', out]);
  if (exitCode > 1) throw new Error(all);
  return Object.fromEntries(
    p.report(out).results.map((one) => [one.case, { ...one, durationMs: 0, rerun: undefined }]),
  );
}

for (let first = 0; first < EDITS; first += EDITS_PER_PROJECT) {
  const seed = SEED + first / EDITS_PER_PROJECT;
  const { arch, args } = TARGETS[seed % TARGETS.length];
  const steps = fc.sample(fc.record({ edit: anyEdit, isNarrowed: fc.boolean() }), {
    seed,
    numRuns: Math.min(EDITS_PER_PROJECT, EDITS - first),
    unbiased: true,
  });

  test.serial(
    `after each edit the default path gives what --plain does, seed ${seed}`,
    async (t) => {
      const p = project(t);
      await lay(p, arch);
      let last = await resultsOf(p, 'fast', args);
      t.is(Object.keys(last).length, 7);
      t.false(Object.values(last).some(({ status }) => status === 'build-error'));
      for (const { edit, isNarrowed } of steps) {
        t.log(JSON.stringify(edit));
        await applyEdit(p, edit, arch);
        const [fast, plain] = await Promise.all([
          resultsOf(p, 'fast', [...args, ...(isNarrowed ? ['--changed'] : [])]),
          resultsOf(p, 'plain', [...args, '--plain', '--no-cache']),
        ]);
        // By leaving a case out, `--changed` claims that the case's last passing result still
        // holds.
        const leftOut = Object.keys(plain).filter(
          (id) => isNarrowed && !fast[id] && ['pass', 'skip'].includes(last[id]?.status),
        );
        const claimed = { ...Object.fromEntries(leftOut.map((id) => [id, last[id]])), ...fast };
        t.deepEqual(claimed, plain);
        last = { ...last, ...fast };
      }
    },
  );
}
