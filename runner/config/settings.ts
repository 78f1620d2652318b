import type { ProjectSettings } from '../model/build-system.ts';
import type { Protocol } from '../model/protocol.ts';
import type { VariantInfo } from '../model/report.ts';
import type { Sanitizer } from '../model/sanitizer.ts';
import type { Tuple } from '../model/tuple.ts';

export const OPT_LEVELS = ['0', '1', '2', '3', 's', 'z', 'g'];

/** Flags, `kit-rt.json` and defaults, merged and checked. Paths are absolute. */
export interface Settings {
  /** The config file's folder, or else the working directory. Compilers run here. */
  root: string;
  cwd: string;
  configFile: string | undefined;
  /** Files and folders to look for cases in. */
  paths: string[];
  /** No cases were named or found, so `paths` is the bundled suite. */
  isBundledByDefault: boolean;
  /** The command line named the cases, so the config may speak of others that are not here. */
  hasNamedPaths: boolean;
  /** What `paths` would be had the command line named none, unless the project has no cases. */
  usualPaths: () => string[] | undefined;
  /** Whether the config's `cases` names this file by a path or a glob, and not only its folder. */
  isListedCase: (file: string) => boolean;
  /** The paths that directly follow a `--sources` on the command line. */
  pathsAfterSources?: string[];
  /** The folders in which globs and folders of sources were looked up, for `--watch`. */
  searchedFolders: string[];
  /** With `--cmake` or `--meson`, this takes the place of `paths`. */
  project: ProjectSettings | undefined;
  programs: ConfiguredProgram[];
  overrides: Override[];
  /** What the config says of every case, before the case's own directives. */
  commonDirectives: WrittenSetting[];
  /** The flags and config keys that the fields below took a test's defaults from, for `list`. */
  givenDefaults: WrittenSetting[];
  /** The file of known failures. */
  known: string | undefined;
  updateKnown: boolean;
  /** The variants that the config lists, whatever the flags have selected. */
  configured: Pick<Settings, 'tuples' | 'opts' | 'ccs' | 'cpus' | 'sanitizers'>;
  protocol: Protocol | undefined;
  tuples: Tuple[];
  knownTuples: Tuple[];
  opts: string[];
  ccs: string[];
  cpus: string[];
  hosted: boolean;
  filters: RegExp[];
  excludes: RegExp[];
  tags: string[];
  /** The compiler flags, including `-I`. Paths in flags are relative to the root. */
  cflags: string[];
  ldflags: string[];
  /** The compiler for the files named `*.peer.c`. */
  peerCc: string | undefined;
  /** Where these are given, that compiler gets them in place of `cflags`. */
  peerCflags: string[] | undefined;
  sources: string[];
  args: string[];
  isDynamic: boolean;
  sanitizers: Sanitizer[];
  jobs: number;
  timeoutMs: number;
  timeoutFactor: number;
  buildTimeoutMs: number;
  out: string;
  /** False if the caller of the API asked for no results folder. */
  mayWriteOut: boolean;
  junitLocations: boolean;
  /** The cache folder, or undefined with `--no-cache` or `--plain`. */
  cacheDir: string | undefined;
  cacheBytes: number;
  plain: boolean;
  changed: boolean;
  retries: number;
  repeat: number;
  failFast: boolean;
  update: boolean;
  /** A program with no expected output must print the same on every variant. */
  agree: boolean;
  strace: boolean;
  rerunForStacks: boolean;
  maxFrames: number;
  shard: { index: number; count: number } | undefined;
  /** With `--failed`, only the results with these keys (see `keyOf`) are run. */
  only?: Set<string>;
  /** A project's test brings along those that it DEPENDS on, which `--filter` alone does not. */
  wantsDependencies?: boolean;
  /** The variants of the run that `--failed` repeats. */
  earlierSuites?: VariantInfo[];
  /** How the user calls kit-rt, and the flags that a rerun of one result must repeat. */
  rerun: { command: string[]; flags: string[] };
  /** `rerun.flags` with paths relative to the root, so that `--failed` works from any folder. */
  flagsFromRoot: string[];
}

/** One entry of `overrides` in `kit-rt.json`. */
export interface Override {
  /** Names one of the entry's keys, for an error message. */
  placeOf: (key: string) => string;
  match: string;
  when: string | undefined;
  directives: WrittenSetting[];
}

/** One entry of `programs` in `kit-rt.json`. */
export interface ConfiguredProgram extends Pick<Override, 'placeOf' | 'directives'> {
  name: string;
  files: string[];
}

/** A setting, with the name and the value that it has, or would have, as a directive. */
export interface WrittenSetting {
  name: string;
  value: string;
  /** Where it was written, such as a flag, a key of the config, or a file and line. */
  origin: string;
}

/** The settings of `kit-rt abi`. */
export interface AbiSettings extends Settings {
  peerCc: string;
  /** The number of signatures on each variant. */
  count: number;
  seed: string;
  /** The same run with the two compilers in each other's place, if both were named. */
  swapped?: AbiSettings;
}
