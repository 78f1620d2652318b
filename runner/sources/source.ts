// The interface between the pipeline and the places that tests come from.
import type { OptionKey, Options } from '../config/options.ts';
import type { Settings } from '../config/settings.ts';
import type { Snapshot } from '../host/cache/snapshot.ts';
import type { Report, RunInfo, Shard, VariantInfo } from '../model/report.ts';
import type { Result } from '../model/result.ts';
import type { Variant } from '../model/variant.ts';
import type { PackageNeed } from '../toolchain/install/offer.ts';
import type { Compiler, Toolchain } from '../toolchain/toolchain.ts';
import type { SourceContext } from './context.ts';
import type { Job } from './job.ts';
import type { ConfigRules } from './rules/config-rules.ts';
import type { FoundTest } from './rules/found-test.ts';
import type { Selected } from './rules/selected.ts';

/** A kind of source that an option names, such as `--cmake DIR`. `choose.ts` lists them. */
export interface SourceKind {
  /** The option whose value is the source's folder. */
  option: OptionKey;
  title: string;
  /** Such a folder has one of these files. The first that it has stands for the project. */
  files: string[];
  /** The folders of a repository in which such a project usually lies, if not at the top. */
  subfolders: string[];
  /** A project that has tests is likely to have each of these texts, in some file of this name. */
  namesTests: { file: RegExp; texts: RegExp[] };
  /** Reads in the build files the option that turns the tests on, if they are off by default. */
  testsSwitchIn?(folder: string): Options | undefined;
  /** The commands that it needs, for `setup`. */
  tools: PackageNeed[];
  /** The commands that only some such projects need, going by their build files. */
  moreToolsFor?(folder: string): PackageNeed[];
  /** `folder` is a real path. Throws if the settings do not go with this source. */
  create(settings: Settings, folder: string): TestSource;
}

/** Where the tests of a run come from. Making one starts no tool. */
export interface TestSource {
  /** Two sources with the same name have the same files. */
  name: string;
  /** Whether the argument of a command such as `debug` is a test's id, and not a file. */
  isId(argument: string): boolean;
  /** Each test that it lists must have `rules.common`, and go through `rules.withOverrides`. */
  open(context: SourceContext, rules: ConfigRules): OpenSource;
  watch(watchOnly: WatchOnly): SourceWatch;
}

/** A source during one run. The optional members have a default that is always safe. */
export interface OpenSource {
  /** Gives one variant's tests, and builds what it must to know them. It is called for all at once. */
  list(variant: Variant): Promise<Listing>;
  /** Says what the shards of a run must have in common. `jobs` are those of all the shards. */
  describeForShards(jobs: Job[]): Promise<ShardInputs> | ShardInputs;
  /** Throws, or warns, if the planned jobs would not test what was asked for. */
  vet?(jobs: Job[], leftOut: Selected[]): Promise<void> | void;
  /** Without this, no test ever counts as unchanged. */
  fingerprint?(jobs: Job[]): Promise<Fingerprints>;
  /** Without this, `list` gives all the tests that there are. */
  beyondListing?: UnlistedTests;
  /** What the report says of the source from the start. */
  info?: Pick<RunInfo, 'bundledByDefault'>;
  /** Adds remarks to the report. `results` is undefined if some tests did not run. */
  review?(plan: PlannedJobs, results: Map<Job, Result> | undefined): Promise<Remarks>;
}

export type Remarks = Partial<Pick<Report, 'suites' | 'unusedExpected'>>;

export interface PlannedJobs {
  suites: VariantInfo[];
  jobs: Job[];
  /** The files that the source has read so far, beyond those that each job's build reports. */
  filesRead(): string[];
}

/** What a source has to run on one variant. */
export interface Listing {
  /** Each test comes after those that it must follow. Variants may share these objects. */
  tests: FoundTest[];
  /** The ids of all the tests, if the source has applied `--filter` and `--exclude` itself. */
  ids?: string[];
  /** The variant has tests that are not listed, as when its build failed. */
  isPartial?: boolean;
  /** The compiler against which selectors such as `[clang-14]` are matched. */
  compiler: Compiler | undefined;
  /** The toolchain that the listing has built with, if any. */
  toolchain?: Toolchain;
  filesRead?(): string[];
  /** The optional dependencies that the variant has had to do without. */
  notFound?: string[];
  /** Gives a skipped job for a test with a `skip` or a `tupleLimit`, or on a foreign `--cpu`. */
  jobFor(selected: Selected): Job | Promise<Job>;
}

/** Reaches the tests that paths on the command line have left out. */
export interface UnlistedTests {
  /** Whether every test that this glob or id matches is in the listing. */
  isListed(glob: string): boolean;
  /** Gives at least the other ids that the glob matches. */
  idsFor(glob: string): string[];
  /** Finds all the tests, listed or not. */
  findAll(): FoundTest[];
}

export interface ShardInputs {
  /** What goes into the digest that all shards must share, beside the options and the tests' ids. */
  parts: unknown[];
  /** Replaces the absolute paths that differ between machines. */
  withoutPlaces: (text: string) => string;
  sources?: Shard['sources'];
  /** Hashes the files that this shard's jobs have turned out to read. */
  afterRun(plan: PlannedJobs): Pick<Shard, 'sources' | 'otherInputs'>;
}

/** Digests of all that each result depends on. A job that has none must run. */
export interface Fingerprints {
  /** Building reveals a job's inputs, so the answer can change once it has run. */
  get(job: Job): string | undefined;
  /** Like `get`, but undefined if a file that the run reads has changed meanwhile. */
  getAfterRun(job: Job): string | undefined;
}

/** Chooses the folders whose changes are reported. */
export type WatchOnly = (folders: string[]) => Promise<void>;

/** Tells `--watch` which changes are the user's saves. It lasts for many runs. */
export interface SourceWatch {
  beforeRun(settings: Settings): Promise<void>;
  /** Hears what the run reads, once it is planned and again when it has ended. */
  learn(plan: PlannedJobs, snapshot: Snapshot): Promise<void> | void;
  /** Whether a file was saved during the run, in a way that raised no event. */
  afterRun(startedAt: number): Promise<boolean> | boolean;
  /** Whether an event on this file should wake the loop. */
  mayMatter(file: string): boolean;
  /** Whether the events that woke the loop call for a run. */
  hasChanged(): Promise<boolean> | boolean;
}
