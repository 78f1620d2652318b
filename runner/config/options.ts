// The one table of options. The flags, the schema of kit-rt.json, the API's type and checks,
// `Settings`, the digests and the docs' table all come from it. After a change, run `npm run generate`.
import { availableParallelism } from 'node:os';
import { existingSources } from '../host/files/existing.ts';
import { unique } from '../model/collections.ts';
import { parseSanitizers } from '../model/sanitizer.ts';
import { asksForDynamic } from '../model/text/linking.ts';
import { parseProtocol } from '../model/text/protocol-name.ts';
import { parseDuration, parseFactor, parseSize } from '../model/text/units.ts';
import type { OptionSpec, OptionTypes } from './option-spec.ts';
import { readOverrides, readPrograms } from './test-entries.ts';
import { chooseTuples, DEFAULT_TUPLES } from './tuple-names.ts';
import {
  absoluteCommandOf,
  checkDefines,
  commaListOf,
  countFrom,
  parseOpt,
  parseShard,
  readFlags,
  readIncludes,
  readLocation,
  readPatterns,
} from './values.ts';

export const OPTIONS = {
  // Where the tests come from.
  config: {
    type: 'text',
    flag: '--config <file>',
    help: 'the config',
    shownDefault: 'the nearest kit-rt.json',
    isNotInConfig: true,
    scope: 'one test',
    isRepeated: true,
    affects: 'nothing',
  },
  cases: { type: 'list', help: 'files, folders and globs that hold the cases', affects: 'tests' },
  bundled: {
    type: 'switch',
    flag: '--bundled',
    help: 'run the bundled suite',
    isNotInConfig: true,
    affects: 'tests',
  },
  programs: {
    type: 'programs',
    help: 'tests that are built from several files, or from one file in several ways',
    read: readPrograms,
    affects: 'tests',
  },
  cmake: {
    type: 'text',
    flag: '--cmake <dir>',
    help: 'a CMake project, whose own tests take the place of cases',
    paths: 'files',
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  meson: {
    type: 'text',
    flag: '--meson <dir>',
    help: 'a Meson project, whose own tests take the place of cases',
    paths: 'files',
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  define: {
    type: 'pairs',
    flag: '--define <name=value>',
    help: 'an option of the project',
    field: 'defines',
    read: checkDefines,
    adds: 'after',
    scope: 'one test',
    isRepeated: true,
    affects: 'build',
  },

  // The variants.
  tuples: {
    type: 'list',
    flag: '--tuple <names>',
    help: 'tuples, or "all"',
    read: (names, { knownTuples }) => chooseTuples(commaListOf(names), knownTuples),
    default: DEFAULT_TUPLES.join(','),
    scope: 'one test',
    affects: 'tests',
  },
  opt: {
    type: 'levels',
    flag: '--opt <levels>',
    help: 'optimization levels, such as 0,2,s',
    field: 'opts',
    read: (levels) => unique(commaListOf(levels).map(parseOpt)),
    default: '0',
    scope: 'one test',
    affects: 'tests',
  },
  cc: {
    type: 'list',
    flag: '--cc <compiler>',
    help: 'a clang or GCC, each a variant',
    field: 'ccs',
    read: (ccs, { base }) => unique(ccs.map((cc) => absoluteCommandOf(base, cc))),
    scope: 'one test',
    affects: 'tests',
  },
  cpu: {
    type: 'list',
    flag: '--cpu <cpu>',
    help: 'an emulated CPU, each a variant',
    field: 'cpus',
    read: (cpus) => unique(cpus),
    scope: 'one test',
    affects: 'tests',
  },

  // How each test is built and run.
  protocol: {
    type: 'text',
    flag: '--protocol <name>',
    help: 'how to read the tests inside a program: gtest, unity, catch2, tap or none',
    read: parseProtocol,
    scope: 'one test',
    isRepeated: true,
    affects: 'run',
  },
  hosted: {
    type: 'switch',
    flag: '--hosted',
    help: 'cases have main, link a static libc, and pass with 0',
    negation: 'cases have test_main, whatever the config says',
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  cflags: {
    type: 'words',
    flag: '--cflags <flags>',
    help: 'compiler flags for every case',
    read: readFlags,
    adds: 'after',
    paths: 'flags',
    scope: 'one test',
    isRepeated: true,
    affects: 'build',
  },
  ldflags: {
    type: 'words',
    flag: '--ldflags <flags>',
    help: 'linker flags for every case',
    read: readFlags,
    adds: 'after',
    paths: 'flags',
    scope: 'one test',
    isRepeated: true,
    affects: 'build',
  },
  peerCc: {
    type: 'text',
    flag: '--peer-cc <compiler>',
    help: 'a second compiler, for the files named *.peer.c',
    read: (cc, { base }) => absoluteCommandOf(base, cc),
    paths: 'command',
    scope: 'one test',
    isRepeated: true,
    affects: 'build',
  },
  peerCflags: {
    type: 'words',
    flag: '--peer-cflags <flags>',
    help: 'flags that the second compiler gets in place of --cflags',
    read: readFlags,
    paths: 'flags',
    scope: 'one test',
    isRepeated: true,
    affects: 'build',
  },
  include: {
    type: 'list',
    flag: '-I, --include <dir>',
    help: 'a folder to search for headers',
    field: 'includeFlags',
    read: readIncludes,
    adds: 'before',
    paths: 'files',
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  sources: {
    type: 'list',
    flag: '--sources <path>',
    help: 'code under test, linked into every case: a file, a folder or a glob',
    read: (files, { base }) => existingSources(base, files),
    paths: 'files',
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  args: {
    type: 'words',
    flag: '--args <words>',
    help: "words added to every program's arguments",
    adds: 'after',
    scope: 'one test',
    isRepeated: true,
    affects: 'run',
  },
  link: {
    type: 'text',
    flag: '--link <how>',
    help: 'static or dynamic, for hosted cases',
    field: 'isDynamic',
    read: asksForDynamic,
    default: 'static',
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  sanitize: {
    type: 'list',
    flag: '--sanitize <names>',
    help: 'undefined, address or both; a finding fails',
    field: 'sanitizers',
    read: (names) => parseSanitizers(commaListOf(names)),
    scope: 'one test',
    isRepeated: true,
    affects: 'build',
  },
  data: {
    type: 'list',
    help: "files, folders and globs to copy into the run's folder",
    affects: 'tests',
  },
  dataRoot: {
    type: 'text',
    help: 'the folder from which data keeps its path',
    shownDefault: "the case's",
    affects: 'tests',
  },
  expected: {
    type: 'text',
    help: 'the file that holds what the program must print; {name} is the last part of its id',
    affects: 'tests',
  },
  skipExit: {
    type: 'count',
    help: 'the exit code that means a skip, such as 77',
    affects: 'tests',
  },
  env: { type: 'pairs', help: "variables added to the program's environment", affects: 'tests' },
  overrides: {
    type: 'overrides',
    help: 'settings for some of the tests, applied in order',
    read: readOverrides,
    affects: 'tests',
  },

  // How results are judged.
  known: {
    type: 'text',
    flag: '--known <file>',
    help: 'a file of known failures, each of which is then an xfail',
    read: readLocation,
    paths: 'files',
    isRepeated: true,
    affects: 'tests',
  },
  updateKnown: {
    type: 'switch',
    flag: '--update-known',
    help: 'rewrite the file of known failures from this run',
    affects: 'nothing',
  },
  update: {
    type: 'switch',
    flag: '--update',
    help: 'rewrite the expected-output files that differ',
    isNotInConfig: true,
    affects: 'nothing',
  },
  timeout: {
    type: 'amount',
    flag: '--timeout <time>',
    help: 'time for one run',
    field: 'timeoutMs',
    read: parseDuration,
    default: '10s',
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  timeoutFactor: {
    type: 'count',
    flag: '--timeout-factor <n>',
    help: 'multiplies the time limit of every test',
    read: parseFactor,
    default: 1,
    scope: 'one test',
    isRepeated: true,
    affects: 'tests',
  },
  buildTimeout: {
    type: 'amount',
    flag: '--build-timeout <time>',
    help: 'time for one compile or link',
    field: 'buildTimeoutMs',
    read: parseDuration,
    default: '60s',
    scope: 'one test',
    isRepeated: true,
    affects: 'nothing',
  },
  retries: {
    type: 'count',
    flag: '--retries <n>',
    help: 'further tries after a failure; a pass is then flaky',
    read: countFrom(0, 1000),
    default: 0,
    affects: 'nothing',
  },
  repeat: {
    type: 'count',
    flag: '--repeat <n>',
    help: 'runs of each case, all of which must pass',
    read: countFrom(1, 1_000_000),
    default: 1,
    isRepeated: true,
    affects: 'strictness',
  },
  agree: {
    type: 'switch',
    flag: '--agree',
    help: 'a case must print the same on every tuple and variant',
    negation: 'do not compare them, whatever the config says',
    isRepeated: true,
    affects: 'tests',
  },

  // Which tests run.
  filter: {
    type: 'list',
    flag: '--filter <regex>',
    help: 'only cases whose id matches',
    field: 'filters',
    read: readPatterns,
    affects: 'tests',
  },
  exclude: {
    type: 'list',
    flag: '--exclude <regex>',
    help: 'no cases whose id matches',
    field: 'excludes',
    read: readPatterns,
    affects: 'tests',
  },
  tags: {
    type: 'list',
    flag: '--tag <tag>',
    help: 'only cases with this tag or in this folder',
    read: (tags) => (tags.length > 0 ? commaListOf(tags) : []),
    affects: 'tests',
  },
  shard: {
    type: 'text',
    flag: '--shard <i/n>',
    help: 'only the i-th of n equal parts, from 1',
    read: parseShard,
    isNotInConfig: true,
    affects: 'tests',
  },
  changed: {
    type: 'switch',
    flag: '--changed',
    help: 'only what changed since it last passed',
    isNotInConfig: true,
    affects: 'nothing',
  },
  failFast: {
    type: 'switch',
    flag: '--fail-fast',
    help: 'stop at the first failure',
    affects: 'nothing',
  },
  count: {
    type: 'count',
    flag: '--count <n>',
    help: 'signatures on each variant',
    read: countFrom(1, 1_000_000),
    default: 500,
    scope: 'abi',
    affects: 'tests',
  },
  seed: {
    type: 'amount',
    flag: '--seed <text>',
    help: 'decides the signatures',
    default: 1,
    scope: 'abi',
    affects: 'tests',
  },

  // What the reports hold.
  out: {
    type: 'text',
    flag: '--out <dir>',
    help: 'the results folder',
    read: readLocation,
    default: 'results',
    scope: 'one test',
    affects: 'nothing',
  },
  junitLocations: {
    type: 'switch',
    flag: '--junit-locations',
    help: 'add file and line to each test case of junit.xml',
    negation: 'leave them out, whatever the config says',
    affects: 'nothing',
  },
  maxFrames: {
    type: 'count',
    flag: '--max-frames <n>',
    help: 'frames shown per thread',
    read: countFrom(0, 100_000),
    default: 64,
    scope: 'one test',
    affects: 'nothing',
  },
  rerunForStacks: {
    type: 'switch',
    flag: '--rerun-for-stacks',
    help: 'run a program again for its stack, even if that repeats a side effect',
    negation: 'never repeat one, whatever the config says',
    affects: 'nothing',
  },
  strace: {
    type: 'switch',
    flag: '--strace',
    help: "show each case's system calls",
    isNotInConfig: true,
    affects: 'nothing',
  },

  // How the work is done.
  jobs: {
    type: 'count',
    flag: '-j, --jobs <n>',
    help: 'processes at once',
    read: countFrom(1, 1024),
    default: availableParallelism(),
    shownDefault: 'all cores',
    affects: 'nothing',
  },
  plain: {
    type: 'switch',
    flag: '--plain',
    help: 'one ordinary compiler command per case; no batches and no cache',
    scope: 'one test',
    isRepeated: true,
    affects: 'nothing',
  },
  cache: {
    type: 'switch',
    flag: '--cache',
    help: 'use the cache',
    negation: 'neither read nor write the cache',
    default: true,
    scope: 'one test',
    affects: 'nothing',
  },
  cacheDir: {
    type: 'text',
    flag: '--cache-dir <dir>',
    help: 'the cache folder; also KIT_RT_CACHE_DIR',
    scope: 'one test',
    affects: 'nothing',
  },
  cacheSize: {
    type: 'text',
    flag: '--cache-size <size>',
    help: 'the size that the cache is held to',
    field: 'cacheBytes',
    read: parseSize,
    default: '1GB',
    scope: 'one test',
    affects: 'nothing',
  },
} as const satisfies Record<string, OptionSpec>;

export type OptionKey = keyof typeof OPTIONS;

export const OPTION_KEYS = Object.keys(OPTIONS) as OptionKey[];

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
