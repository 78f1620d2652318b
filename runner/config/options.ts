export type Many<T> = T | T[];

type Pairs = Many<string> | Record<string, string | number | boolean>;

/** The directives that can be given to every case at once. Paths count from the project root. */
export interface CommonKeys {
  data?: Many<string>;
  dataRoot?: string;
  /** `{name}` stands for the last part of the test's id. */
  expected?: string;
  skipExit?: number;
  env?: Pairs;
}

/** Each directive, as a key. */
export interface DirectiveKeys extends CommonKeys {
  skip?: string | true;
  xfail?: string | true;
  timeout?: number | string;
  cflags?: Many<string>;
  ldflags?: Many<string>;
  sources?: Many<string>;
  hosted?: boolean;
  exit?: number;
  signal?: string;
  buildError?: string;
  args?: Many<string>;
  stdin?: string;
  cpu?: string;
  tags?: Many<string>;
  protocol?: string;
  link?: string;
}

/** The options of `kit-rt test`, named as in `kit-rt.json`. Paths are relative to `cwd`. */
export interface Options extends CommonKeys {
  /** Default: the working directory. */
  cwd?: string;
  /** Default: the nearest `kit-rt.json` at or above `cwd`. */
  config?: string;
  /** Files, folders and globs that hold the cases. */
  cases?: Many<string>;
  bundled?: boolean;
  /** The folder of a CMake project, whose own tests run in place of cases. */
  cmake?: string;
  /** The folder of a Meson project, whose own tests run in place of cases. */
  meson?: string;
  /** The project's options, each as `NAME=VALUE` or as a key of an object. */
  define?: Pairs;
  programs?: (DirectiveKeys & { name: string; sources: Many<string> })[];
  overrides?: (DirectiveKeys & { match: string; when?: string })[];
  /** How to read the tests inside a program: `gtest`, `unity`, `catch2`, `tap` or `none`. */
  protocol?: string;
  tuples?: Many<string>;
  opt?: Many<string | number>;
  cc?: Many<string>;
  cpu?: Many<string>;
  hosted?: boolean;
  filter?: Many<string>;
  exclude?: Many<string>;
  tags?: Many<string>;
  /** A string is split into words as a shell would split it. */
  cflags?: Many<string>;
  ldflags?: Many<string>;
  /** A second compiler, for the files named `*.peer.c`. */
  peerCc?: string;
  /** Flags that the second compiler gets in place of `cflags`. */
  peerCflags?: Many<string>;
  include?: Many<string>;
  sources?: Many<string>;
  /** Words added to every program's arguments. A string is split as a shell would split it. */
  args?: Many<string>;
  /** How hosted cases are linked: `static`, which is the default, or `dynamic`. */
  link?: string;
  /** `undefined`, `address`, or both. A finding fails the test. */
  sanitize?: Many<string>;
  /** A file of known failures. */
  known?: string;
  /** Rewrites that file from this run. */
  updateKnown?: boolean;
  jobs?: number | string;
  /** A number is seconds. */
  timeout?: number | string;
  /** Multiplies the time limit of every test. */
  timeoutFactor?: number | string;
  buildTimeout?: number | string;
  out?: string;
  /** Adds `file` and `line` to each test case of `junit.xml`. */
  junitLocations?: boolean;
  cache?: boolean;
  cacheDir?: string;
  cacheSize?: string;
  plain?: boolean;
  changed?: boolean;
  retries?: number | string;
  repeat?: number | string;
  failFast?: boolean;
  update?: boolean;
  /** A program with no expected output must print the same on every tuple and variant. */
  agree?: boolean;
  strace?: boolean;
  /** Lets a second run, for the stack of a crash or a hang, repeat the program's side effects. */
  rerunForStacks?: boolean;
  maxFrames?: number | string;
  /** The part of the run to do, such as `1/4`. */
  shard?: string;
}

export interface AbiOptions extends Options {
  /** The number of signatures on each variant. */
  count?: number | string;
  /** Any text. The same seed gives the same signatures. */
  seed?: number | string;
}
