// Runs `setup --user` with the real apt and dpkg, on a small source of packages.
import test from 'ava';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { which } from '../../../runner/host/process/which.ts';
import { systemWithoutQemu } from '../../helpers/apt.js';
import { EXECUTABLE, refused, returning, until } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

// rv32 needs no library package, so it lacks only its emulator.
const RV32 = ['--tuple', 'rv32'];

async function machine(t) {
  const p = project(t, { 'cases/a.c': returning(42), 'home/.profile': '' });
  const source = p.path('apt');
  const home = p.path('home');
  const env = { ...(await systemWithoutQemu(source)), HOME: home, XDG_DATA_HOME: `${home}/dé jà` };
  const kit = (...args) => p.kit(args, { env });
  return {
    p,
    source,
    kit,
    data: env.XDG_DATA_HOME,
    folder: `${env.XDG_DATA_HOME}/kit-rt/packages`,
    setup: (...args) => kit('setup', '--user', ...RV32, ...args),
    /** Makes each unpacking wait, once it has written its files, until the file `hold` is gone. */
    holdUnpacking() {
      p.write('hold', '');
      rmSync(`${source}/bin/dpkg-deb`);
      const wait = `: > ${p.path('held')}; while [ -e ${p.path('hold')} ]; do sleep 0.05; done`;
      p.write('apt/bin/dpkg-deb', `#!/bin/sh\n${which('dpkg-deb')} "$@"\n${wait}\n`, EXECUTABLE);
    },
    untilHeld: () => until(() => existsSync(p.path('held')), 'the unpacking'),
  };
}

test.serial('an install is found with no flag, grows, and is removed', async (t) => {
  const { p, kit, setup, data, folder } = await machine(t);
  t.regex((await setup('--dry-run')).stdout, /^Would install into .*packages:\n {2}qemu-user$/);
  t.false(existsSync(data));

  t.regex((await setup()).stdout, /Unpacking qemu-user \(\d\/3\)[^]*Installed what rv32 lacked/);
  t.deepEqual(readdirSync(p.path('home')), ['.profile', 'dé jà']);
  t.deepEqual(readdirSync(folder), ['installed']);
  t.false(existsSync(`${folder}/installed/tools/usr/lib/binfmt.d`));

  p.write('CMakeLists.txt', '');
  await setup();
  rmSync(p.path('CMakeLists.txt'));
  t.true(existsSync(`${folder}/installed/tools/usr/bin/ninja`));
  t.is((await kit('test', ...RV32)).exitCode, 0);

  refused(t, await kit('setup', '--remove'), /--remove needs --user/);
  t.regex((await setup('--remove')).stdout, /^Removed /);
  t.deepEqual(readdirSync(data), []);
  t.regex((await setup('--remove')).stdout, /^Nothing is installed/);
});

test.serial('a package that was changed after it was listed is refused', async (t) => {
  const { source, setup, data } = await machine(t);
  const file = `${source}/qemu-user.deb`;
  writeFileSync(file, readFileSync(file, 'latin1').replace('exec ', 'echo '), 'latin1');
  refused(t, await setup(), /Hash Sum mismatch[^]*nothing was installed/);
  t.deepEqual(readdirSync(data), []);
});

test.serial('a killed install is not used, and two at once then install once', async (t) => {
  const host = await machine(t);
  host.holdUnpacking();
  const killed = host.setup();
  await host.untilHeld();
  killed.kill('SIGKILL');
  refused(t, await host.kit('test', ...RV32), /needs the emulator/);

  rmSync(host.p.path('held'));
  const first = host.setup();
  await host.untilHeld();
  const second = host.setup();
  let said = '';
  second.stdout.on('data', (text) => (said += text));
  await until(() => said.includes('Waiting for another'), 'the second setup');
  rmSync(host.p.path('hold'));
  await killed;
  t.regex((await first).stdout, /Installed what rv32 lacked/);
  t.regex((await second).stdout, /Nothing to install for rv32/);
  t.deepEqual(readdirSync(host.folder), ['installed']);
});

test.serial('an interrupted install leaves nothing', async (t) => {
  const host = await machine(t);
  host.holdUnpacking();
  const run = host.setup();
  await host.untilHeld();
  run.kill('SIGINT');
  t.is((await run).exitCode, 130);
  t.deepEqual(readdirSync(host.data), []);
});
