import type { InnerJudgement, TapDialect, TapReport } from './framework-report.ts';
import type { ObservedRun, Outcome } from './outcome.ts';
import type { Protocol } from './protocol.ts';
import type { Verdict } from './result.ts';
import type { Sanitizer } from './sanitizer.ts';
import type { Mode } from './tuple.ts';

/**
 * Everything that kit-rt knows of one test on one variant. Later stages read only this, so they
 * do not care whether a value came from a directive, a flag, the config or a build system.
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
  conditions: RunConditions;
}

/** What must hold before a test starts, and while it runs. Tests are named by id, on the same variant. */
export interface RunConditions {
  /** The tests that must end first, if they run at all. */
  after: string[];
  /** Those of `after` whose files this test may read. A shard or a rerun brings them along. */
  dependencies: string[];
  /** The tests that set up its fixtures, and that must pass. */
  setups: string[];
  cleanups: string[];
  /** No two tests with the same lock run at once. */
  locks: string[];
  /** How many of the workers the test takes. `Infinity` makes it run alone. */
  weight: number;
  requiredFiles: string[];
  /** Later tests may need a process that this one leaves running, such as a server. */
  leavesProcesses: boolean;
  /** Why kit-rt cannot run the test as its source means it. */
  unsupported?: string;
}

export const NO_CONDITIONS: RunConditions = {
  after: [],
  dependencies: [],
  setups: [],
  cleanups: [],
  locks: [],
  weight: 1,
  requiredFiles: [],
  leavesProcesses: false,
};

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
  /** It counts what it runs, for `--coverage`. */
  hasCoverage?: boolean;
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
  /** The inherited variables that the test must not get. */
  unsetEnv?: string[];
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
  | OwnRules;

/** The rules by which a source of tests judges a run, in place of kit-rt's own. */
export interface OwnRules {
  kind: 'own';
  judge(run: ObservedRun, protocol: Protocol | undefined): Verdict;
  /** A run in which inner tests fail may still be what the test wants. */
  allowsInnerFailures: boolean;
  /** Whether a skip with this outcome would come from the output, and not from the exit code. */
  skipsByOutput?(outcome: Outcome): boolean;
  /** Standard error goes into standard output, where the rules look for it. */
  joinsOutput?: boolean;
  /** How many bytes of standard output the rules need uncut. */
  stdoutLimit?: number;
  /** How the source reads and judges TAP, if that is not the standard way. */
  tap?: {
    dialect: TapDialect;
    judge(test: Test, outcome: Outcome, ending: Verdict, report: TapReport): InnerJudgement;
  };
}

export const ownRulesIn = ({ ending }: Expectation): OwnRules | undefined =>
  ending?.kind === 'own' ? ending : undefined;

/** The function at which a test's own code starts. */
export const entryPointOf = ({ mode }: Test): string => (mode === 'hosted' ? 'main' : 'test_main');

export const filesOfTree = ({ source, files }: DataTree): string[] =>
  files.map((file) => (file === '' ? source : `${source}/${file}`));

/** The absolute paths of the files that are copied for a test. */
export const dataFilesOf = ({ data = [] }: Invocation): string[] =>
  data.flatMap(({ tree }) => filesOfTree(tree));

/** Catch2's two major versions print alike, but take different options. */
export type Framework =
  'gtest' | 'unity' | 'catch2-v2' | 'catch2-v3' | 'cmocka' | 'check' | 'doctest';
