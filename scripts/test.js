// `npm test`: installs what is missing, then runs ava with any further arguments.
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
  // Debian 12 has these packages, but other systems may not. Only the tests that use them fail
  // then.
  { what: 'chromium', choices: ['chromium'], isOptional: true },
  { what: 'clang-14', choices: ['clang-14'], isOptional: true },
  { what: 'clang-22', choices: ['clang-22'], isOptional: true },
];

installNpmPackages();
buildIfStale();

const { installSystemPackages, missingCommands, tupleNeeds } = await import('./system-packages.js');
await installSystemPackages([...(await tupleNeeds({ tuples: 'all' })), ...missingCommands(TOOLS)]);

const { bin } = readJson(inRoot('node_modules/ava/package.json'));
handOver([inRoot('node_modules/ava', bin.ava), ...process.argv.slice(2)]);
