// The one table of options. The flags, the schema of kit-rt.json, the API's type and checks,
// `Settings`, the digests and the docs' table all come from it. After a change, run `npm run generate`.
import { availableParallelism } from 'node:os';
import { existingSources } from '../host/files/existing.ts';
import { unique } from '../model/collections.ts';
import { parseProtocol } from '../model/protocol.ts';
import { parseSanitizers } from '../model/sanitizer.ts';
import { parseDuration, parseFactor, parsePercent, parseSize } from '../model/text/units.ts';
import { ofType, type OptionSpec, type OptionTypes } from './option-spec.ts';
import { readPackageNames, readReleaseName } from './packages.ts';
import { readOverrides, readPrograms } from './test-entries.ts';
import { chooseTuples, DEFAULT_TUPLES } from './tuple-names.ts';
import {
  absoluteCommandOf,
  asksForDynamic,
  checkDefines,
  commaListOf,
  countFrom,
  parseOpt,
  parseShard,
  readFlags,
  readIncludes,
  readLocation,
  readPatterns,
  readTargets,
} from './values.ts';

const [toggle, text, count] = [ofType('switch'), ofType('text'), ofType('count')];
const [amount, list, levels] = [ofType('amount'), ofType('list'), ofType('levels')];
const [words, pairs] = [ofType('words'), ofType('pairs')];
const [programs, overrides] = [ofType('programs'), ofType('overrides')];

/** Only the config and the API have such an option. */
const NO_FLAG = undefined;
/** It says how a single test is built or run, so `debug` takes it and a rerun repeats it. */
const OF_A_TEST = { scope: 'one test', isRepeated: true } as const;

export const OPTIONS = {
  // Where the tests come from.
  config: text('--config <file>', 'the config', {
    affects: 'nothing',
    ...OF_A_TEST,
    shownDefault: 'the nearest kit-rt.json',
    isNotInConfig: true,
  }),
  cases: list(NO_FLAG, 'files, folders and globs that hold the cases', { affects: 'tests' }),
  bundled: toggle('--bundled', 'run the bundled suite', { affects: 'tests', isNotInConfig: true }),
  programs: programs(
    NO_FLAG,
    'tests that are built from several files, or from one file in several ways',
    { affects: 'tests', read: readPrograms },
  ),
  cmake: text('--cmake <dir>', 'a CMake project, whose own tests take the place of cases', {
    affects: 'tests',
    ...OF_A_TEST,
    paths: 'files',
  }),
  meson: text('--meson <dir>', 'a Meson project, whose own tests take the place of cases', {
    affects: 'tests',
    ...OF_A_TEST,
    paths: 'files',
  }),
  autotools: text(
    '--autotools <dir>',
    'an Autotools project, whose own tests take the place of cases',
    {
      affects: 'tests',
      ...OF_A_TEST,
      paths: 'files',
    },
  ),
  make: text(
    '--make <dir>',
    'a project with only a Makefile, whose targets take the place of cases',
    {
      affects: 'tests',
      ...OF_A_TEST,
      paths: 'files',
    },
  ),
  makeTarget: list('--make-target <name>', 'a target of the Makefile that is a test', {
    affects: 'tests',
    ...OF_A_TEST,
    field: 'makeTargets',
    read: readTargets,
    shownDefault: 'check, test or tests',
  }),
  makeCommand: list(
    '--make-command <command>',
    "a shell command that is a test, run in the Makefile's folder after the build",
    {
      affects: 'tests',
      ...OF_A_TEST,
      field: 'makeCommands',
      read: (commands) => unique(commands),
    },
  ),
  configureArgs: words('--configure-args <words>', "words for an Autotools project's configure", {
    affects: 'build',
    ...OF_A_TEST,
    adds: 'after',
  }),
  define: pairs('--define <name=value>', 'an option of the project', {
    affects: 'build',
    ...OF_A_TEST,
    field: 'defines',
    read: checkDefines,
    adds: 'after',
  }),
  preset: text('--preset <name>', 'a configure preset of the CMake project', {
    affects: 'build',
    ...OF_A_TEST,
  }),

  // The libraries of each tuple.
  packages: list('--packages <names>', 'Debian packages that the tests need, which setup fetches', {
    affects: 'build',
    ...OF_A_TEST,
    read: readPackageNames,
  }),
  packagesRelease: text('--packages-release <name>', 'the Debian release to take them from', {
    affects: 'build',
    ...OF_A_TEST,
    read: readReleaseName,
    shownDefault: "the host's, if it has the tuple",
  }),

  // The variants.
  tuples: list('--tuple <names>', 'tuples, or the groups all, boards, musl and ports', {
    affects: 'tests',
    read: (names, { knownTuples }) => chooseTuples(commaListOf(names), knownTuples),
    default: DEFAULT_TUPLES.join(','),
    scope: 'one test',
  }),
  opt: levels('--opt <levels>', 'optimization levels, such as 0,2,s', {
    affects: 'tests',
    field: 'opts',
    read: (levels) => unique(commaListOf(levels).map(parseOpt)),
    default: '0',
    scope: 'one test',
  }),
  cc: list('--cc <compiler>', 'a clang or GCC, each a variant', {
    affects: 'tests',
    field: 'ccs',
    read: (ccs, { base }) => unique(ccs.map((cc) => absoluteCommandOf(base, cc))),
    scope: 'one test',
  }),
  cpu: list('--cpu <cpu>', 'an emulated CPU, each a variant', {
    affects: 'tests',
    field: 'cpus',
    read: (cpus) => unique(cpus),
    scope: 'one test',
  }),

  // How each test is built and run.
  protocol: text(
    '--protocol <name>',
    'how to read the tests inside a program: gtest, unity, catch2, cmocka, check, doctest, tap or none',
    { affects: 'run', ...OF_A_TEST, read: parseProtocol },
  ),
  hosted: toggle('--hosted', 'cases have main, link a static libc, and pass with 0', {
    affects: 'tests',
    ...OF_A_TEST,
    negation: 'cases have test_main, whatever the config says',
  }),
  cflags: words('--cflags <flags>', 'compiler flags for every case', {
    affects: 'build',
    ...OF_A_TEST,
    read: readFlags,
    adds: 'after',
    paths: 'flags',
  }),
  ldflags: words('--ldflags <flags>', 'linker flags for every case', {
    affects: 'build',
    ...OF_A_TEST,
    read: readFlags,
    adds: 'after',
    paths: 'flags',
  }),
  peerCc: text('--peer-cc <compiler>', 'a second compiler, for the files named *.peer.c', {
    affects: 'build',
    ...OF_A_TEST,
    read: (cc, { base }) => absoluteCommandOf(base, cc),
    paths: 'command',
  }),
  peerCflags: words(
    '--peer-cflags <flags>',
    'flags that the second compiler gets in place of --cflags',
    { affects: 'build', ...OF_A_TEST, read: readFlags, paths: 'flags' },
  ),
  include: list('-I, --include <dir>', 'a folder to search for headers', {
    affects: 'tests',
    ...OF_A_TEST,
    field: 'includeFlags',
    read: readIncludes,
    adds: 'before',
    paths: 'files',
  }),
  sources: list(
    '--sources <path>',
    'code under test, linked into every case: a file, a folder or a glob',
    {
      affects: 'tests',
      ...OF_A_TEST,
      read: (files, { base }) => existingSources(base, files),
      paths: 'files',
    },
  ),
  args: words('--args <words>', "words added to every program's arguments", {
    affects: 'run',
    ...OF_A_TEST,
    adds: 'after',
  }),
  link: text('--link <how>', 'static or dynamic, for hosted cases', {
    affects: 'tests',
    ...OF_A_TEST,
    field: 'isDynamic',
    read: asksForDynamic,
    default: 'static',
  }),
  sanitize: list('--sanitize <names>', 'undefined, address or both; a finding fails', {
    affects: 'build',
    ...OF_A_TEST,
    field: 'sanitizers',
    read: (names) => parseSanitizers(commaListOf(names)),
  }),
  coverage: toggle('--coverage', 'count the lines that run on each tuple, into coverage/', {
    affects: 'build',
    negation: 'do not, whatever the config says',
  }),
  coverageMin: count(
    '--coverage-min <percent>',
    'exit 1 if fewer of the lines ran; implies --coverage',
    {
      affects: 'nothing',
      read: parsePercent,
    },
  ),
  coverageExclude: list(NO_FLAG, 'files, folders and globs that coverage leaves out', {
    affects: 'run',
  }),
  data: list(NO_FLAG, "files, folders and globs to copy into the run's folder", {
    affects: 'tests',
  }),
  dataRoot: text(NO_FLAG, 'the folder from which data keeps its path', {
    affects: 'tests',
    shownDefault: "the case's",
  }),
  expected: text(
    NO_FLAG,
    'the file that holds what the program must print; {name} is the last part of its id',
    { affects: 'tests' },
  ),
  skipExit: count(NO_FLAG, 'the exit code that means a skip, such as 77', { affects: 'tests' }),
  env: pairs(NO_FLAG, "variables added to the program's environment", { affects: 'tests' }),
  overrides: overrides(NO_FLAG, 'settings for some of the tests, applied in order', {
    affects: 'tests',
    read: readOverrides,
  }),

  // How results are judged.
  known: text('--known <file>', 'a file of known failures, each of which is then an xfail', {
    affects: 'tests',
    read: readLocation,
    paths: 'files',
    isRepeated: true,
  }),
  updateKnown: toggle('--update-known', 'rewrite the file of known failures from this run', {
    affects: 'nothing',
  }),
  update: toggle('--update', 'rewrite the expected-output files that differ', {
    affects: 'nothing',
    isNotInConfig: true,
  }),
  timeout: amount('--timeout <time>', 'time for one run', {
    affects: 'tests',
    ...OF_A_TEST,
    field: 'timeoutMs',
    read: parseDuration,
    default: '10s',
  }),
  timeoutFactor: count('--timeout-factor <n>', 'multiplies the time limit of every test', {
    affects: 'tests',
    ...OF_A_TEST,
    read: parseFactor,
    default: 1,
  }),
  buildTimeout: amount('--build-timeout <time>', 'time for one compile or link', {
    affects: 'nothing',
    ...OF_A_TEST,
    field: 'buildTimeoutMs',
    read: parseDuration,
    default: '60s',
  }),
  retries: count('--retries <n>', 'further tries after a failure; a pass is then flaky', {
    affects: 'nothing',
    read: countFrom(0, 1000),
    default: 0,
  }),
  repeat: count('--repeat <n>', 'runs of each case, all of which must pass', {
    affects: 'strictness',
    read: countFrom(1, 1_000_000),
    default: 1,
    isRepeated: true,
  }),
  agree: toggle('--agree', 'a case must print the same on every tuple and variant', {
    affects: 'tests',
    negation: 'do not compare them, whatever the config says',
    isRepeated: true,
  }),

  // Which tests run.
  filter: list('--filter <regex>', 'only cases whose id matches', {
    affects: 'tests',
    field: 'filters',
    read: readPatterns,
  }),
  exclude: list('--exclude <regex>', 'no cases whose id matches', {
    affects: 'tests',
    field: 'excludes',
    read: readPatterns,
  }),
  tags: list('--tag <tag>', 'only cases with this tag or in this folder', {
    affects: 'tests',
    read: (tags) => (tags.length > 0 ? commaListOf(tags) : []),
  }),
  shard: text('--shard <i/n>', 'only the i-th of n equal parts, from 1', {
    affects: 'tests',
    read: parseShard,
    isNotInConfig: true,
  }),
  changed: toggle('--changed', 'only what changed since it last passed', {
    affects: 'nothing',
    isNotInConfig: true,
  }),
  failFast: toggle('--fail-fast', 'stop at the first failure', { affects: 'nothing' }),
  count: count('--count <n>', 'signatures on each variant', {
    affects: 'tests',
    read: countFrom(1, 1_000_000),
    default: 500,
    scope: 'abi',
  }),
  seed: amount('--seed <text>', 'decides the signatures', {
    affects: 'tests',
    default: 1,
    scope: 'abi',
  }),

  // What the reports hold.
  out: text('--out <dir>', 'the results folder', {
    affects: 'nothing',
    read: readLocation,
    default: 'results',
    scope: 'one test',
  }),
  junitLocations: toggle('--junit-locations', 'add file and line to each test case of junit.xml', {
    affects: 'nothing',
    negation: 'leave them out, whatever the config says',
  }),
  maxFrames: count('--max-frames <n>', 'frames shown per thread', {
    affects: 'nothing',
    read: countFrom(0, 100_000),
    default: 64,
    scope: 'one test',
  }),
  rerunForStacks: toggle(
    '--rerun-for-stacks',
    'run a program again for its stack, even if that repeats a side effect',
    { affects: 'nothing', negation: 'never repeat one, whatever the config says' },
  ),
  strace: toggle('--strace', "show each case's system calls", {
    affects: 'nothing',
    isNotInConfig: true,
  }),

  // How the work is done.
  jobs: count('-j, --jobs <n>', 'processes at once', {
    affects: 'nothing',
    read: countFrom(1, 1024),
    default: availableParallelism(),
    shownDefault: 'all cores',
  }),
  plain: toggle('--plain', 'one ordinary compiler command per case; no batches and no cache', {
    affects: 'nothing',
    ...OF_A_TEST,
  }),
  cache: toggle('--cache', 'use the cache', {
    affects: 'nothing',
    negation: 'neither read nor write the cache',
    default: true,
    scope: 'one test',
  }),
  cacheDir: text('--cache-dir <dir>', 'the cache folder; also KIT_RT_CACHE_DIR', {
    affects: 'nothing',
    scope: 'one test',
  }),
  cacheSize: text('--cache-size <size>', 'the size that the cache is held to', {
    affects: 'nothing',
    field: 'cacheBytes',
    read: parseSize,
    default: '1GB',
    scope: 'one test',
  }),
};

export type OptionKey = keyof typeof OPTIONS;

export const OPTION_KEYS = Object.keys(OPTIONS) as OptionKey[];

/** The options that choose a tuple's sysroot, which every command that uses a toolchain takes. */
export const PACKAGE_KEYS: OptionKey[] = ['packages', 'packagesRelease'];

export const specOf = (key: OptionKey): OptionSpec => OPTIONS[key];

/** The option's flag as messages and rerun commands spell it. */
export const flagOf = (key: OptionKey): string | undefined =>
  specOf(key).flag?.match(/^-I|--[\w-]+/)?.[0];

export const shownDefaultOf = ({
  type,
  shownDefault,
  default: value,
}: OptionSpec): string | undefined =>
  shownDefault ?? (type === 'switch' || typeof value === 'object' ? undefined : value?.toString());

/** The options of `kit-rt test` and `kit-rt abi`, named as in `kit-rt.json`. */
export type Options = {
  -readonly [Key in OptionKey]?: OptionTypes[(typeof OPTIONS)[Key]['type']]['written'];
} & {
  /** The folder from which the paths in these options count. Default: the working directory. */
  cwd?: string;
};
