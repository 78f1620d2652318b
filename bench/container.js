// Stands in for an emulated container: Debian's own compiler, CMake and Ninja for arm64, all under qemu.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { run } from './measure.js';

const PACKAGES = ['gcc', 'libc6-dev', 'cmake', 'ninja-build'];

/** Unpacks the packages and all that they need from the system's apt sources. It installs nothing. */
function unpackRoot(folder) {
  for (const part of ['lists/partial', 'archives/partial', 'root'])
    mkdirSync(`${folder}/${part}`, { recursive: true });
  writeFileSync(`${folder}/status`, '');
  const options = Object.entries({
    'APT::Architecture': 'arm64',
    'APT::Architectures': 'arm64',
    'Dir::State::Lists': `${folder}/lists`,
    'Dir::State::Status': `${folder}/status`,
    'Dir::Cache': folder,
    'Debug::NoLocking': true,
  }).map((pair) => `-o${pair.join('=')}`);
  run(['apt-get', ...options, 'update']);
  run(['apt-get', ...options, 'install', '-dy', '--no-install-recommends', ...PACKAGES]);
  for (const name of readdirSync(`${folder}/archives`).filter((one) => one.endsWith('.deb')))
    execFileSync('dpkg-deb', ['--extract', `${folder}/archives/${name}`, `${folder}/root`]);
  return `${folder}/root`;
}

/** Returns the ways to time the project's tests in there. kit-rt's tracer does the work of binfmt. */
export function setUpContainer({ cli, folder, source, jobs }) {
  const [root, build] = [unpackRoot(folder), `${folder}/build`];
  const container = { extends: 'aa64', emulator: ['qemu-aarch64-static', '-L', root] };
  writeFileSync(`${folder}/kit-rt.json`, JSON.stringify({ toolchains: { container } }));
  const tool = (name) => `${root}/usr/bin/${name}`;
  const inside = (...command) =>
    run(
      [
        'env',
        `PATH=${tool('')}:${process.env.PATH}`,
        process.execPath,
        cli,
        'exec',
        '--tuple',
        'container',
        ...command,
      ],
      folder,
    );
  const warm = () =>
    inside(tool('ninja'), `-j${jobs}`, '-C', build) +
    inside(tool('ctest'), `-j${jobs}`, '--test-dir', build);
  return {
    warm,
    cold() {
      rmSync(build, { recursive: true, force: true });
      const tools = [`-DCMAKE_C_COMPILER=${tool('gcc')}`, `-DCMAKE_C_FLAGS=-g --sysroot=${root}`];
      return inside(tool('cmake'), '-G', 'Ninja', '-S', source, '-B', build, ...tools) + warm();
    },
  };
}
