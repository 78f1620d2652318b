import { unique } from './collections.ts';
import { isFailure, type Result } from './result.ts';

export const REPORT_VERSION = 1;

/** One tuple and variant: a column of the grid and a JUnit suite. */
export interface VariantInfo {
  tuple: string;
  variant: string;
  /** The level alone, such as `2`. */
  opt: string;
  /** Present when `--cc` named one. */
  cc?: string;
  /** Present when `--cpu` named one. */
  cpu?: string;
  /** The flags that `--failed` repeats, `--cc` among them. Paths count from the project root. */
  flags?: string[];
  /** After a merge: its failures come from runs with different `flags`. */
  hasMixedFlags?: boolean;
  traits: string[];
  /** Version lines by role: `compiler`, `linker`, `hostedLinker`, `emulator`. */
  tools: Record<string, string>;
}

export interface Shard {
  /** 1-based. */
  index: number;
  count: number;
  /** A digest of the whole run's selection and sources, the same in all of its shards. */
  plan: string;
  /** Results in all shards together. */
  planned: number;
  /** Hashes of the whole run's sources, headers, input and expected output, by path. */
  sources?: Record<string, string>;
  /** Hashes of the project's other files that this shard's builds read, such as libraries. */
  otherInputs?: Record<string, string>;
}

/** What is known before the first case runs. */
export interface RunInfo {
  /** kit-rt's version. */
  runner: string;
  /** ISO 8601. */
  startedAt: string;
  suites: VariantInfo[];
  shard?: Shard;
  /** Results that `--changed` left out. */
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
  /** After a merge: the folders whose results it holds. */
  mergedFrom?: string[];
  /** After a run that stopped before its first case: the failures of the run before, for `--failed`. */
  earlier?: { suites: VariantInfo[]; results: Result[] };
}

/**
 * The problem of a run in which nothing ran because a tuple or tool lacks something. A shard has
 * no such problem, since the other shards may run something.
 */
export function nothingRanProblems({ shard, unchanged, results }: Report): string[] {
  if (shard || unchanged || results.some(({ status }) => status !== 'skip')) return [];
  const reasons = unique(results.flatMap(({ unable, message }) => (unable ? message : [])));
  if (reasons.length === 0) return [];
  return [`nothing ran: ${reasons.join('; ')}. "kit-rt tuples" shows what each tuple can do.`];
}

/** 0 all as expected, 1 a case failed, 2 the run cannot be trusted. */
export function exitStatusOf(report: Report): 0 | 1 | 2 {
  const statuses = report.results.map((result) => result.status);
  if (!report.complete || report.problems?.length || statuses.includes('error')) return 2;
  return statuses.some(isFailure) ? 1 : 0;
}
