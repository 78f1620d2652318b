import type { ProjectRules } from './build-system.ts';
import type { Protocol } from './protocol.ts';
import type { Sanitizer } from './sanitizer.ts';
import type { Mode } from './tuple.ts';

/**
 * Everything that kit-rt knows of one test on one variant. The stages after `discover` read only
 * this, so they do not care whether a value came from a directive, a flag or the config.
 */
export interface Test {
  id: string;
  /** The absolute path of the file that reports show for the test. */
  file: string;
  isBundled: boolean;
  mode: Mode;
  tags: string[];
  /** The reason why the test asks not to be run. */
  skip: string | undefined;
  sources: ProgramSources;
  invocation: Invocation;
  expectation: Expectation;
  /** How to read the tests inside the program. If this is absent, the program is asked. */
  protocol?: Protocol;
  /** Only the tests of a CMake or Meson project have this. */
  project?: ProjectRules;
}

/**
 * What a test's program is built from. Paths are absolute, except that those in flags are relative
 * to the project root.
 */
export interface ProgramSources {
  /** The test's own file comes first, then the files that are linked with it. */
  files: string[];
  cflags: string[];
  ldflags: string[];
  /** A hosted program links shared libraries. */
  isDynamic?: boolean;
  sanitizers?: Sanitizer[];
  /** The compiler for the files named `*.peer.c`. It is absent if the program has none. */
  peerCc?: string;
  /** That compiler gets these in place of `cflags`. */
  peerCflags?: string[];
  /** `kit-rt abi` wrote the files. They may make a compiler run away, so its memory is limited. */
  isGenerated?: boolean;
}

/** A file or a folder that `data` names. */
export interface DataTree {
  source: string;
  /** Paths from `source`, for which itself the path is empty. */
  files: string[];
  folders: string[];
  bytes: number;
}

export interface DataCopy {
  tree: DataTree;
  /** The path of the copy in the run's folder. */
  name: string;
}

/** How a test's program is started. */
export interface Invocation {
  args: string[];
  /** A case gets these variables and no others. A project's test also inherits kit-rt's. */
  env: [name: string, value: string][];
  stdin?: Uint8Array;
  /** The file that `stdin` was read from, unless it was given as text. */
  stdinFile?: string;
  /** What is copied into the run's folder first. */
  data?: DataCopy[];
  /** The folder to run in. By default each run gets a new one. */
  cwd?: string;
  /** The CPU to emulate. */
  cpu?: string;
  timeoutMs: number;
}

/** What a test has to do in order to pass. */
export interface Expectation {
  /** If this is absent, the program must exit with its mode's pass code. */
  ending?: ExpectedEnding;
  /** The file that holds what the program must print. */
  outputFile?: string;
  /** The program's output is kept, to be compared with that of the test's other variants. */
  mustAgree?: boolean;
  /** The reason why the test is known to fail. */
  xfail?: string;
  /** It is not known whether that reason holds here, so a pass is no surprise. */
  mayPass?: boolean;
  /** That reason comes from the file of known failures. */
  isKnownFailure?: boolean;
  /** The ways of failing that this file excuses. If this is absent, any way is excused. */
  knownWays?: string[];
  /** The exit code with which the test says that it does not apply. */
  skipExit?: number;
}

export type ExpectedEnding =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  | { kind: 'build-error'; pattern: RegExp }
  | CTestEnding
  | MesonEnding;

/** How CTest judges a test. The patterns are in CMake's own syntax. */
export interface CTestEnding {
  kind: 'ctest';
  willFail: boolean;
  skipCode?: number;
  passPatterns: string[];
  failPatterns: string[];
  skipPatterns: string[];
}

/** How Meson judges a test. */
export interface MesonEnding {
  kind: 'meson';
  shouldFail: boolean;
}

/** The function at which a test's own code starts. */
export const entryPointOf = ({ mode }: Test): string => (mode === 'hosted' ? 'main' : 'test_main');

export const hasOutputPatterns = ({ ending }: Expectation): boolean =>
  ending?.kind === 'ctest' &&
  [ending.passPatterns, ending.failPatterns, ending.skipPatterns].some((list) => list.length > 0);

export const filesOfTree = ({ source, files }: DataTree): string[] =>
  files.map((file) => (file === '' ? source : `${source}/${file}`));

/** The absolute paths of the files that are copied for a test. */
export const dataFilesOf = ({ data = [] }: Invocation): string[] =>
  data.flatMap(({ tree }) => filesOfTree(tree));

/** Catch2's two major versions print alike, but take different options. */
export type Framework = 'gtest' | 'unity' | 'catch2-v2' | 'catch2-v3';
