/** The build systems whose projects kit-rt can configure, build and test. */
export const BUILD_SYSTEMS = {
  cmake: { title: 'CMake', file: 'CMakeLists.txt' },
  meson: { title: 'Meson', file: 'meson.build' },
} as const;

export type BuildSystem = keyof typeof BUILD_SYSTEMS;

/** The settings of a run with `--cmake` or `--meson`. */
export interface ProjectSettings {
  system: BuildSystem;
  /** The real path of the folder with the project's build file. */
  folder: string;
  /** Each is `NAME=VALUE`. */
  defines: string[];
  /** The time limit of a test that has none of its own. */
  testTimeoutMs: number;
  /** How long a step of the build may print nothing before it counts as hung. */
  silenceMs: number;
  /** How many commands Ninja runs at once. */
  buildJobs: number;
  /** How many tests run at once. */
  testJobs: number;
}

/** The id of the result that stands for a variant's tests when they cannot be listed. */
export const BUILD_RESULT_ID = '(build)';

/** What a project's build system says of a test, beyond what a case can say of itself. */
export interface ProjectRules {
  /** The first word of the command. It is undefined if the build system found no such program. */
  program: string | undefined;
  /** The inherited environment variables that the test must not get. */
  unset: string[];
  /** The ids of the tests that must end first, if they run at all. */
  after: string[];
  /** Those of `after` that the project named itself. The test may read what they write. */
  dependencies: string[];
  /** The ids of the tests that set up its fixtures, and that must pass. */
  setups: string[];
  cleanups: string[];
  /** No two tests with the same lock run at once. */
  locks: string[];
  /** How many of the workers the test takes. `Infinity` makes it run alone. */
  processors: number;
  requiredFiles: string[];
  /** Later tests may need a process that this one leaves running, such as a server. */
  leavesProcesses: boolean;
  /** Why kit-rt cannot give the verdict that the build system would. */
  unsupported?: string;
}

export const plainRules = (program: string | undefined): ProjectRules => ({
  program,
  unset: [],
  after: [],
  dependencies: [],
  setups: [],
  cleanups: [],
  locks: [],
  processors: 1,
  requiredFiles: [],
  leavesProcesses: false,
});
