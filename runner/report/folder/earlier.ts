// Keeps the failures that no run has tried again yet, so that `--failed` forgets none.
import type { Settings } from '../../config/settings.ts';
import type { Report } from '../../model/report.ts';
import { BUILD_RESULT_ID, isUnresolved, keyOf } from '../../model/result.ts';
import { suiteName } from '../content/table.ts';

type Failures = NonNullable<Report['earlier']>;

export type Narrowing = Partial<Pick<Settings, 'only' | 'filters' | 'excludes' | 'tags'>>;

/** Lists what `--failed` runs after this report: its own failures, and those that it keeps. */
export function unresolvedIn({ suites, results, earlier }: Report): Failures {
  const names = new Set(suites.map(suiteName));
  return {
    suites: [...suites, ...(earlier?.suites ?? []).filter((one) => !names.has(suiteName(one)))],
    results: [...results.filter(({ status }) => isUnresolved(status)), ...(earlier?.results ?? [])],
  };
}

/**
 * Gives the old failures that a new report must keep. A run with `--failed` keeps those that it left
 * out, and any other run keeps them only if it stopped before its first result.
 */
export function failuresLeftBy(
  { complete, results, shard }: Report,
  old: Failures | undefined,
  { only, filters = [], excludes = [], tags = [] }: Narrowing,
): Failures | undefined {
  if (!old || (!only && (complete || results.length > 0))) return undefined;
  // A project's failed build stands for all of its tests, and gives no result once it is mended.
  const hasAllTests = !shard && [...filters, ...excludes, ...tags].length === 0;
  const builds = hasAllTests ? results.map((one) => ({ ...one, case: BUILD_RESULT_ID })) : [];
  const rerun = new Set([...results, ...builds].map(keyOf));
  const left = old.results.filter((one) => !rerun.has(keyOf(one)));
  return left.length > 0 ? { suites: old.suites, results: left } : undefined;
}
