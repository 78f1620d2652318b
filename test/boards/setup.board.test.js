import test from 'ava';
import { mkdirSync, readdirSync } from 'node:fs';
import { refused, returning } from '../helpers/cases.js';
import { project } from '../helpers/project.js';
import { configWith, verdictOf } from './helpers.js';

// No bundled board has this multilib, so no earlier `setup` has installed it.
const M3 = {
  extends: 'cortex-m0',
  flags: '-mcpu=cortex-m3',
  board: { machine: 'mps2-an385', multilib: 'thumb/v7-m/nofp' },
};

test.serial('setup --user keeps one multilib, which doctor and a case then find', async (t) => {
  const p = project(t, { 'a.c': returning(42), ...configWith({ m3: M3 }) });
  const tuple = ['--tuple', 'm3'];
  refused(
    t,
    await p.kit(['test', 'a.c', ...tuple]),
    /needs picolibc and libgcc for thumb.v7-m.*setup --tuple m3/,
  );
  t.regex(
    (await p.kit(['doctor', ...tuple])).stdout,
    /Not found:\n +picolibc and libgcc for thumb.v7-m/,
  );

  const home = `${p.env.XDG_DATA_HOME}/kit-rt/packages/boards`;
  // The action makes its cache key of this text, and caches the folder `packages`.
  const plan = await p.kit(['setup', '--user', '--dry-run', ...tuple]);
  t.true(plan.stdout.includes(`Would install into ${home}:\n  picolibc and libgcc for thumb/v7-m`));
  mkdirSync(`${home}/../draft-of-a-killed-setup`, { recursive: true });
  const setup = await p.kit(['setup', '--user', '--yes', ...tuple]);
  t.is(setup.exitCode, 0, setup.all);
  t.deepEqual(readdirSync(`${home}/..`), ['boards']);
  t.deepEqual(readdirSync(home), ['arm-none-eabi-thumb-v7-m-nofp']);
  t.deepEqual(
    readdirSync(`${home}/arm-none-eabi-thumb-v7-m-nofp/usr/lib/picolibc/arm-none-eabi/lib/thumb`),
    ['v7-m'],
  );
  t.is(verdictOf((await p.test(['a.c', ...tuple])).result), 'pass');

  t.regex((await p.kit(['setup', '--user', '--remove'])).stdout, /^Removed .*packages\.$/);
  t.deepEqual(readdirSync(p.env.XDG_DATA_HOME), []);
  t.is((await p.kit(['doctor', ...tuple])).exitCode, 2);
});
