// Fetches sysroots with the real apt and dpkg, from a small source of packages.
import test from 'ava';
import { execa } from 'execa';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { which } from '../../../runner/host/process/which.ts';
import { addPackage } from '../../helpers/apt.js';
import { EXECUTABLE, refused, returning, until, verdicts } from '../../helpers/cases.js';
import { armSourceIn, demoCase } from '../../helpers/packages.js';
import { project } from '../../helpers/project.js';

async function machine(t, packages = ['libdemo-dev']) {
  const p = project(t, {
    'cases/demo.c': demoCase(),
    'kit-rt.json': JSON.stringify({ packages, tuples: 'arm' }),
  });
  const source = `${p.tmp}/apt`;
  Object.assign(p.env, await armSourceIn(source));
  const folder = `${p.env.XDG_DATA_HOME}/kit-rt/packages`;
  const rootOf = () => `${folder}/sysroots/${readdirSync(`${folder}/sysroots`)[0]}/root`;
  return { p, source, folder, rootOf };
}

test('test fetches nothing, setup fetches once, and --remove takes it all away', async (t) => {
  const { p, source, folder } = await machine(t);
  p.write('cases/bare.c', returning(42));
  const advice = /Run "kit-rt setup --tuple arm --packages libdemo-dev"/;
  refused(t, await p.kit(['test']), advice);
  refused(t, await p.kit(['toolchain']), advice);
  t.is((await p.kit(['test', 'cases/bare.c'])).exitCode, 0);
  t.regex(
    (await p.kit(['setup', '--dry-run'])).stdout,
    /^Would install .*\n {2}a sysroot for arm, /,
  );
  t.false(existsSync(folder));

  const setup = await p.kit(['setup', '--tuple', 'arm,thumb']);
  t.is(setup.exitCode, 0, setup.all);
  t.regex(setup.stdout, /a sysroot for arm, thumb,[^]*Unpacking libdemo1 \(3\/3\)/);
  t.notRegex(setup.stderr, /probe still fails/);
  rmSync(source, { recursive: true });
  t.like(await p.kit(['setup']), { exitCode: 0, stdout: 'Nothing to install for arm.' });
  t.is((await p.kit(['test', '--packages', ' LibDemo-Dev,libdemo-dev'])).exitCode, 0);

  await p.kit(['setup', '--user', '--remove']);
  t.false(existsSync(folder));
});

test('a tuple that no release has skips its hosted tests, and says why', async (t) => {
  const p = project(t, { 'cases/demo.c': demoCase(), 'cases/bare.c': returning(42) });
  const args = ['--packages', 'libdemo-dev', '--tuple', 'mips'];
  t.deepEqual(verdicts((await p.test(args)).results), {
    bare: 'pass',
    demo: 'skip: no Debian release has packages for mips',
  });
  t.is((await p.kit(['test', 'cases/demo.c', ...args])).exitCode, 2);
  t.regex((await p.kit(['setup', '--dry-run', ...args])).stdout, /skipped: no Debian release/);
  const { result } = await p.test([
    'cases/demo.c',
    ...args.with(3, 'rv64'),
    '--packages-release=bookworm',
  ]);
  t.is(result.message, 'Debian bookworm has no packages for rv64');
});

test('a wrong name, a changed package and a mirror that fails are each named', async (t) => {
  const { p, source, folder } = await machine(t);
  const setup = (...args) => p.kit(['setup', ...args]);
  refused(
    t,
    await setup('--packages', 'libdemo-de'),
    /no package "libdemo-de" for arm\. Did you mean "libdemo-dev"/,
  );
  // apt would take this for a pattern.
  refused(t, await setup('--packages', 'libdemo.'), /no package "libdemo\."/);
  for (const name of ['-oFoo=bar', 'libdemo-dev:armhf', 'libdemo-dev=1', '../x'])
    refused(t, await setup(`--packages=${name}`), /is not the name of a Debian package/);
  refused(t, await setup('--packages-release', 'stable'), /not the code name/);

  appendFileSync(`${source}/libdemo1.deb`, 'more');
  refused(t, await setup(), /Failed to fetch .*libdemo1[^]*nothing was installed/);
  rmSync(`${source}/Packages`);
  refused(t, await setup(), /Failed to fetch[^]*could not get the list of armhf packages/);
  t.false(existsSync(folder));
});

test("another release comes from the mirror that debootstrap knows, and must have Debian's signature", async (t) => {
  const { p, source, folder } = await machine(t);
  const args = ['setup', '--packages-release', 'sid'];
  refused(t, await p.kit(args), /apt has no debootstrap/);
  const mirror = `${p.tmp}/mirror/debian`;
  mkdirSync(`${mirror}/dists/sid`, { recursive: true });
  appendFileSync(`${mirror}/dists/sid/Release`, 'Codename: sid\n');
  await addPackage(source, 'debootstrap', {
    files: { 'usr/sbin/debootstrap': `DEF_MIRROR="file:${mirror}"\n` },
  });
  refused(t, await p.kit(args), /mirror\/debian sid Release' is not signed/);
  const env = { KIT_RT_DEBIAN_MIRROR: `file:${p.tmp}/chosen` };
  refused(t, await p.kit(args, { env }), /chosen sid Release' does not have a Release file/);
  t.false(existsSync(folder));
});

test('a package runs no script, and leaves nothing outside the folder', async (t) => {
  const { p, source, rootOf } = await machine(t, ['libalias-dev', 'a-link', 'b-file']);
  const outside = p.path('outside');
  p.write('outside/mine.pc', 'prefix=/usr\n');
  const script = `#!/bin/sh\ntouch ${outside}/ran\n`;
  await addPackage(source, 'a-link', {
    files: {
      'DEBIAN/preinst': script,
      'DEBIAN/postinst': script,
      'usr/door': { link: outside },
      etc: { link: outside },
      'usr/lib/pkgconfig': { link: outside },
      'usr/up': { link: '../'.repeat(20) },
      'tmp/file': '',
    },
  });
  p.write('../tmp/apt/b-file/usr/bin/su', '');
  await execa('chmod', ['4755', `${source}/b-file/usr/bin/su`]);
  await addPackage(source, 'b-file', { files: { 'usr/door/planted': '' } });
  const setup = await p.kit(['setup']);
  t.is(setup.exitCode, 0, setup.all);
  t.deepEqual(readdirSync(outside), ['mine.pc']);
  t.is(p.read('outside/mine.pc'), 'prefix=/usr\n');
  t.is(realpathSync(`${rootOf()}/usr/up`), rootOf());
  t.is(statSync(`${rootOf()}/usr/bin/su`).mode & 0o7777, 0o755);
  t.deepEqual(readdirSync(rootOf()), ['bin', 'etc', 'lib', 'usr']);
  t.is((await p.kit(['test'])).exitCode, 0);
});

test('a killed fetch is not used, and two at once then fetch once', async (t) => {
  const { p, folder } = await machine(t);
  const wait = `: > ${p.path('held')}; while [ -e ${p.path('hold')} ]; do sleep 0.05; done`;
  p.write('bin/dpkg-deb', `#!/bin/sh\n${which('dpkg-deb')} "$@"\n${wait}\n`, EXECUTABLE);
  p.write('hold', '');
  const setup = () => p.kit(['setup'], { env: { PATH: `${p.path('bin')}:${process.env.PATH}` } });
  const untilHeld = () => until(() => existsSync(p.path('held')), 'the unpacking');
  const killed = setup();
  await untilHeld();
  killed.kill('SIGKILL');
  refused(t, await p.kit(['test']), /have not been fetched/);

  rmSync(p.path('held'));
  const first = setup();
  await untilHeld();
  const second = setup();
  let said = '';
  second.stdout.on('data', (chunk) => (said += chunk));
  await until(() => said.includes('Waiting for another'), 'the second setup to wait');
  rmSync(p.path('hold'));
  await killed;
  t.like([await first, await second], [{ exitCode: 0 }, { exitCode: 0 }]);
  t.notRegex(said, /Unpacking/);
  t.deepEqual(readdirSync(folder), ['file-list', 'sysroots']);
  t.is((await p.kit(['test'])).exitCode, 0);
});
