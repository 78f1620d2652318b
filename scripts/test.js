// `npm test`: installs what is missing, then runs ava with any further arguments. Unless those name
// files, `--quick` runs the `.quick.test.js` files, which need no toolchain, `--slow` runs the
// `.slow.test.js` files, and neither runs all but the slow ones. The `.board.test.js` and
// `.port.test.js` files need further downloads, and are left to their scripts beside this one.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { buildIfStale, handOver, inRoot, installNpmPackages, readJson } from './clone.js';

/** The commands that tests run, beside the tuples' toolchains. */
const TOOLS = [
  { what: 'git', choices: ['git'] },
  { what: 'gcc', choices: ['gcc'] },
  { what: 'g++', choices: ['g++'] },
  { what: 'tcc', choices: ['tcc'] },
  { what: 'aarch64-linux-gnu-gcc', choices: ['gcc-aarch64-linux-gnu', 'gcc'] },
  { what: 'gdb-multiarch', choices: ['gdb-multiarch'] },
  { what: 'xmllint', choices: ['libxml2-utils'] },
  { what: 'script', choices: ['bsdutils'] },
  { what: 'cmake', choices: ['cmake'] },
  { what: 'ninja', choices: ['ninja-build'] },
  { what: 'meson', choices: ['meson'] },
  { what: 'make', choices: ['make'] },
  { what: 'autoreconf', choices: ['autoconf'] },
  { what: 'automake', choices: ['automake'] },
  { what: 'libtoolize', choices: ['libtool'] },
  { what: 'pkg-config', choices: ['pkg-config'] },
  { what: 'cvise', choices: ['cvise'] },
  { what: 'csmith', choices: ['csmith'] },
  // Not every system has these packages. Only the tests that use them fail then.
  { what: 'chibicc', choices: ['chibicc'], isOptional: true },
  { what: 'chromium', choices: ['chromium'], isOptional: true },
];

/** The test frameworks, and libraries of the host for builds and guests not to find, each named by a file. */
const LIBRARIES = [
  { what: '/usr/include/zlib.h', choices: ['zlib1g-dev'] },
  { what: '/usr/src/googletest/googletest/src/gtest-all.cc', choices: ['libgtest-dev'] },
  { what: '/usr/include/csmith/csmith.h', choices: ['libcsmith-dev'] },
  { what: '/usr/include/catch2', choices: ['catch2'] },
  { what: '/usr/include/cmocka.h', choices: ['libcmocka-dev'] },
  { what: '/usr/include/check.h', choices: ['check'] },
  { what: '/usr/include/doctest', choices: ['doctest-dev'] },
  { what: '/usr/lib32/libc.so.6', choices: ['libc6-i386'], isOptional: true },
];

installNpmPackages();
buildIfStale();

const words = process.argv.slice(2);
const args = words.filter((word) => word !== '--slow' && word !== '--quick');
const named = args.map((word) => word.replace(/:[\d,-]+$/, '')).filter((word) => existsSync(word));
const isWanted = (file) =>
  words.includes('--quick')
    ? file.includes('.quick.')
    : file.includes('.slow.') === words.includes('--slow');
const files = readdirSync(inRoot('test'), { recursive: true })
  .filter((file) => file.endsWith('.test.js') && !/\.(?:board|port)\./.test(file) && isWanted(file))
  .map((file) => inRoot('test', file));

if ((named.length > 0 ? named : files).some((file) => !file.includes('.quick.'))) {
  const { installSystemPackages, missingCommands, otherClangs, tupleNeeds } =
    await import('./system-packages.js');
  const lacking = [...missingCommands(TOOLS), ...LIBRARIES.filter(({ what }) => !existsSync(what))];
  // Checking every tuple takes seconds, so single files do without it once the machine is set up.
  const checksTuples = named.length === 0 || lacking.some(({ isOptional }) => !isOptional);
  await installSystemPackages([
    ...(checksTuples ? [...(await tupleNeeds({ tuples: 'all' })), ...otherClangs()] : []),
    ...lacking,
  ]);
}

rmSync(inRoot('node_modules/.cache/kit-rt-tests'), { recursive: true, force: true });

const { bin } = readJson(inRoot('node_modules/ava/package.json'));
handOver([inRoot('node_modules/ava', bin.ava), ...(named.length > 0 ? [] : files), ...args]);
