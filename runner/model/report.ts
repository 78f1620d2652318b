import type { AgreementRecord } from './agreement.ts';
import { unique } from './collections.ts';
import type { CoverageSummary } from './coverage.ts';
import { isFailure, type Result } from './result.ts';

export const REPORT_VERSION = 1;

/** What a sysroot of packages holds. */
export interface PackageVersions {
  /** The code name of the distribution's release. */
  release: string;
  /** The version of each package, by its name. */
  versions: Record<string, string>;
}

/** Describes a variant in a report, where it is one column of the grid and one JUnit suite. */
export interface VariantInfo {
  tuple: string;
  variant: string;
  /** The optimization level without the `O`, such as `2`. */
  opt: string;
  /** The compiler, if one was chosen with `--cc`. */
  cc?: string;
  /** The emulated CPU, if one was chosen with `--cpu`. */
  cpu?: string;
  /** The flags that `--failed` repeats, including `--cc`. Paths are relative to the root. */
  flags?: string[];
  /** The environment variables that stand in `flags` as `${NAME}`, in place of their values. */
  flagVariables?: string[];
  /** A merge sets this if the variant's failures come from runs with different `flags`. */
  hasMixedFlags?: boolean;
  traits: string[];
  /** Each tool's version line, by role: `compiler`, `peerCompiler`, `linker`, `hostedLinker` or `emulator`. */
  tools: Record<string, string>;
  /** The sysroot of the variant's hosted programs, with the option `packages`. */
  packages?: PackageVersions;
  /** The optional dependencies that configuring a project looked for in vain. */
  notFound?: string[];
  /**
   * The files of `--sources` that no case of the run used on this variant, relative to the root.
   * It is absent if nothing ran there, and empty if the run cannot tell.
   */
  unusedSources?: string[];
}

export interface Shard {
  /** The number of this shard, counting from 1. */
  index: number;
  count: number;
  /** A digest of the whole run's selection and sources, the same in all of its shards. */
  plan: string;
  /** The number of results in all the shards together. */
  planned: number;
  /** Hashes, by path, of files that `plan` covers. They serve only to name a file that differs. */
  sources?: Record<string, string>;
  /** Hashes of the other files that this shard read. `merge` refuses one that differs between shards. */
  otherInputs?: Record<string, string>;
}

/** What is known before the first case runs. */
export interface RunInfo {
  /** kit-rt's version. */
  runner: string;
  /** The start time, in ISO 8601 format. */
  startedAt: string;
  suites: VariantInfo[];
  shard?: Shard;
  /** The number of results that `--changed` or `--watch` left out as unchanged. */
  unchanged?: number;
  /** No cases were named or found, so the bundled suite ran in their place. */
  bundledByDefault?: boolean;
}

/** The content of `results.json`. */
export interface Report extends RunInfo {
  version: typeof REPORT_VERSION;
  /** False for an interrupted run, and for a merge that lacks a shard. */
  complete: boolean;
  durationMs: number;
  /** What went wrong outside any one case, such as a full disk or a missing shard. */
  problems?: string[];
  results: Result[];
  /** The `*.expected` files among the cases that no case uses, relative to the root. */
  unusedExpected?: string[];
  /** Only a run with `--agree` has this. */
  agreement?: AgreementRecord;
  /** Only a run with `--coverage` has this. */
  coverage?: CoverageSummary;
  /** In a merged report, this lists the folders that the results came from. */
  mergedFrom?: string[];
  /**
   * The failures of earlier runs that `--failed` still has to find, because this run stopped before
   * its first result, or had `--failed` and left them out.
   */
  earlier?: { suites: VariantInfo[]; results: Result[] };
}

/**
 * Returns a problem to report if every test was skipped, and at least one of them because a tuple
 * or tool lacks something. A shard is exempt, since the other shards may run something.
 */
export function nothingRanProblems({ shard, unchanged, results }: Report): string[] {
  if (shard || unchanged || results.some(({ status }) => status !== 'skip')) return [];
  const reasons = unique(results.flatMap(({ unable, message }) => (unable ? message : [])));
  if (reasons.length === 0) return [];
  return [`nothing ran: ${reasons.join('; ')}. "kit-rt tuples" shows what each tuple can do.`];
}

/** Returns 0 if all went as expected, 1 if a case failed or coverage is too low, and 2 if the run cannot be trusted. */
export function exitStatusOf(report: Report): 0 | 1 | 2 {
  const statuses = report.results.map((result) => result.status);
  if (!report.complete || report.problems?.length || statuses.includes('error')) return 2;
  if (statuses.some(isFailure)) return 1;
  return statuses.includes('cancelled') ? 2 : report.coverage?.shortfall ? 1 : 0;
}
