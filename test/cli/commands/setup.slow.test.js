import test from 'ava';
import { execa } from 'execa';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import { choosePackage } from '../../../runner/toolchain/install/offer.ts';
import { which } from '../../../runner/host/process/which.ts';
import { refused } from '../../helpers/cases.js';
import { cli, project, repoRoot } from '../../helpers/project.js';

// rv32 needs no library package, so what it lacks depends only on the commands on PATH.
const SETUP = ['setup', '--tuple', 'rv32'];
const DEBIAN = ['clang-14', 'clang-19', 'clang-22', 'lld-19', 'llvm-19', 'qemu-user-static'];
const INSTALL = 'install --yes --no-install-recommends --no-remove';

/** Makes a project whose PATH has only a fake apt, which logs its calls to the file `calls`. */
function machine(t, { offered = DEBIAN, installed = [], hasLists = true, status = 0 } = {}) {
  const self = project(t, hasLists ? { lists: '' } : {});
  const script = (name, body) =>
    self.write(`bin/${name}`, `#!/bin/sh\ncd ${quote(self.root)}\n${body}\n`, { mode: 0o755 });
  const print = (lines) => `printf '%s\\n' ${lines.join(' ')}`;
  script('apt-cache', `if [ -e lists ]; then ${print(offered)}; else ${print(installed)}; fi`);
  script('dpkg-query', print(installed.map((name) => `installed:${name}`)));
  script('sudo', 'exec "$@"');
  script(
    'apt-get',
    `if [ "$1" = indextargets ]; then [ -e lists ] && echo 'Created-By: Packages'; exit 0; fi
     shift 3; echo "$*" >> calls; : > lists; exit ${status}`,
  );
  symlinkSync(which('env'), self.path('bin/env'));
  const env = { PATH: self.path('bin') };
  return {
    ...self,
    script,
    setup: (...args) => self.kit([...SETUP, ...args], { env }),
    calls: () => (existsSync(self.path('calls')) ? self.read('calls').trim().split('\n') : []),
    /** Runs `setup` on a terminal, and types `keys` at its question. */
    async answer(keys, ...args) {
      const command = [process.execPath, cli, ...SETUP, ...args].map(quote).join(' ');
      const run = execa(which('script'), ['-qec', `exec ${command}`, '/dev/null'], {
        cwd: self.root,
        env: { ...env, SHELL: '/bin/sh' },
        reject: false,
      });
      run.stdout.on('data', (text) => text.includes('[Y/n]') && run.stdin.write(keys));
      return run;
    },
  };
}

test('a need takes its first choice that apt has, and * the highest number', (t) => {
  t.is(choosePackage(['clang-19', 'clang-*'], ['clang-22', 'clang-19']), 'clang-19');
  t.is(choosePackage(['clang-19', 'clang-*'], ['clang-9', 'clang-15', 'clang-15-doc']), 'clang-15');
  t.is(choosePackage(['libstdc++-*-dev'], ['libstdc++-12-dev-arm64-cross']), undefined);
});

test('setup says what it installs, and updates the lists first', async (t) => {
  const host = machine(t);
  const { exitCode, stdout } = await host.setup();
  t.is(exitCode, 0);
  t.regex(stdout, /Installing with apt: clang-19 lld-19 llvm-19 qemu-user-static\n/);
  t.deepEqual(host.calls(), ['update', `${INSTALL} clang-19 lld-19 llvm-19 qemu-user-static`]);
});

test('without package lists, an old LLVM is not taken for the newest', async (t) => {
  const installed = ['clang-14', 'lld-14', 'llvm-14', 'qemu-user-static'];
  const host = machine(t, { installed, hasLists: false });
  const dry = await host.setup('--dry-run');
  t.regex(dry.all, /Missing: clang 19.*apt-get update/s);
  t.deepEqual(host.calls(), []);
  await host.setup();
  t.deepEqual(host.calls(), ['update', `${INSTALL} clang-19 lld-19 llvm-19`]);
});

test('where apt has no LLVM 19, the newest is installed, once', async (t) => {
  const newest = ['clang-15', 'lld-15', 'llvm-15', 'qemu-user-static'];
  const offered = ['clang-14', ...newest];
  const before = machine(t, { offered });
  t.is((await before.setup('--dry-run')).stdout, `Would install with apt: ${newest.join(' ')}`);
  const after = machine(t, { offered, installed: newest });
  // This machine only claims to have the packages, so the probe still fails.
  t.regex((await after.setup()).stderr, /apt has nothing to add, yet a probe fails on rv32.*PATH/);
  t.deepEqual([...before.calls(), ...after.calls()], []);
});

test('a package that apt lacks, and an apt that fails, are errors', async (t) => {
  const lacking = await machine(t, { offered: DEBIAN.slice(0, -1) }).setup();
  t.is(lacking.exitCode, 2);
  t.regex(lacking.stderr, /apt has no package for qemu-user\./);
  const failing = await machine(t, { status: 100 }).setup();
  t.is(failing.exitCode, 2);
  t.regex(failing.stderr, /apt-get failed with status 100/);
});

test('without apt, setup lists what is needed', async (t) => {
  const { exitCode, stderr } = await project(t).kit(SETUP, { env: { PATH: '/nowhere' } });
  t.is(exitCode, 2);
  t.regex(stderr, /no apt.*\n {2}clang 19\n {2}ld\.lld 19\n.*\n {2}qemu-user$/);
});

for (const [name, keys, installs] of [
  ['Enter', '\r', true],
  ['n', 'n\r', false],
  ['Ctrl-C', '\x03', false],
  ['Ctrl-D', '\x04', false],
]) {
  test(`on a terminal, ${name} at the question installs ${installs ? 'all' : 'nothing'}`, async (t) => {
    const host = machine(t);
    const { exitCode, stdout } = await host.answer(keys);
    t.regex(stdout, /clang-19.*Go ahead\? \[Y\/n\]/s);
    t.regex(stdout, installs ? /Installed what rv32 lacked/ : /nothing was installed/);
    t.is(exitCode, installs ? 0 : 2);
    t.is(host.calls().length, installs ? 2 : 0);
  });
}

test('on a terminal, --yes asks nothing', async (t) => {
  const host = machine(t);
  const { exitCode, stdout } = await host.answer('n\r', '--yes');
  t.is(exitCode, 0);
  t.notRegex(stdout, /\[Y\/n\]/);
  t.deepEqual(host.calls(), ['update', `${INSTALL} clang-19 lld-19 llvm-19 qemu-user-static`]);
});

const start = (host, args, PATH) =>
  execa(process.execPath, [path.join(repoRoot, 'scripts/start.js'), ...args], {
    cwd: host.root,
    env: { ...host.env, PATH },
    stdin: 'ignore',
    reject: false,
  });

test('npm start passes on arguments and the status, and leaves apt alone', async (t) => {
  const host = machine(t);
  for (const name of ['apt-get', 'apt-cache', 'npm']) host.script(name, `echo ${name} >> calls`);
  host.write('fails.c', 'int test_main(void) { return 1; }\n');
  const args = ['fails.c', '--tuple=rv64', '--filter', 'fails|backtrace_capture'];
  const { exitCode } = await start(host, args, `${host.path('bin')}:${process.env.PATH}`);
  t.is(exitCode, 1);
  t.deepEqual(
    host.report().results.map((one) => `${one.case} ${one.status}`),
    ['cases/backtrace/backtrace_capture pass', 'fails fail'],
  );
  t.deepEqual(host.calls(), []);
});

test('npm start installs what its tuples lack, and stops if that fails', async (t) => {
  const host = machine(t, { status: 100 });
  const { exitCode, stderr } = await start(host, ['--tuple', 'rv32'], host.path('bin'));
  t.is(exitCode, 2);
  t.regex(stderr, /Installing with apt: clang-19 .*\nkit-rt: apt-get failed[^\n]*$/);
});

test('where qemu-user is static itself, the package that adds handlers is left out', async (t) => {
  const offered = [...DEBIAN, 'qemu-user'];
  const host = machine(t, { offered });
  const show = `[ "$1" = show ] && echo 'Depends: qemu-user, qemu-user-binfmt' && exit`;
  host.script('apt-cache', `${show}\nprintf '%s\\n' ${offered.join(' ')}`);
  t.regex((await host.setup('--dry-run')).stdout, / llvm-19 qemu-user$/);
});

test("with neither root nor sudo, npm start offers the user's folder", async (t) => {
  const host = machine(t, { status: 100 });
  rmSync(host.path('bin/sudo'));
  host.write('nobody.cjs', 'process.getuid = () => 1000;');
  host.env.NODE_OPTIONS = `--require=${host.path('nobody.cjs')}`;
  refused(t, await host.setup(), /no sudo\. "kit-rt setup --user"/);
  const { stderr } = await start(host, ['--tuple', 'rv32'], host.path('bin'));
  t.regex(stderr, /neither root nor sudo.*\nInstalling into .*kit-rt\/packages:\n {2}clang 19\n/);
});
