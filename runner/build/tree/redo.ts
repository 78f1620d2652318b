// Ninja goes by modification times and by what the build files declare, so a kept tree can differ
// from a fresh one. This file says how much must be redone for the two to agree.
import path from 'node:path';
import { stampOfStats } from '../../host/cache/digest.ts';
import { statOf } from '../../host/files/files.ts';
import { canBeCase } from '../../model/text/language.ts';
import type { SourceScan } from './sources.ts';
import { UNSURE, type TreeRecord } from './tree-record.ts';

/**
 * How much to do before Ninja runs, least first. `rerun` repeats the configure step with the answers
 * that it has cached. `reconfigure` starts again from only the object files, and `afresh` from nothing.
 */
const REDO = ['nothing', 'rerun', 'reconfigure', 'afresh'] as const;
export type Redo = (typeof REDO)[number];

export const mostOf = (some: Redo[]): Redo =>
  REDO.findLast((redo) => some.includes(redo)) ?? 'nothing';

/** Compares the sources with the record. `lastRunEndedAt` tells the tests' writes from the user's. */
export function redoForSources(
  record: TreeRecord,
  { files }: SourceScan,
  lastRunEndedAt: number,
): { redo: Redo; testOutputs: string[] } {
  const inputs = new Set(record.inputs);
  const configureInputs = new Set(record.configureInputs);
  const written = new Set(record.written);
  const testOutputs = new Set(record.testOutputs);
  const headerNames = new Set(
    record.inputs.filter((file) => !canBeCase(file)).map((file) => path.basename(file)),
  );

  function redoFor(file: string): Redo {
    const [was, stats] = [record.stamps[file], files.get(file) ?? statOf(file)];
    if (was === stampOfStats(stats)) return 'nothing';
    // Another tree may have put its own version there.
    if (written.has(file)) return 'afresh';
    // Ninja would miss this change, as when an older copy is moved into place.
    if (stats && inputs.has(file) && stats.mtimeMs <= record.builtAt) return 'afresh';
    if (configureInputs.has(file)) return 'reconfigure';
    // The configure step may have read a source too, as when it looks for the names of tests.
    if (inputs.has(file)) return stats ? 'rerun' : 'reconfigure';

    // A time in whole seconds is too coarse to tell.
    const isFromLastRun = !stats || (stats.ctimeMs <= lastRunEndedAt && stats.ctimeMs % 1000 !== 0);
    if (isFromLastRun && testOutputs.has(file)) return 'nothing';
    // A new header may hide one that the objects were compiled with.
    if (was === undefined && headerNames.has(path.basename(file))) return 'afresh';
    if (stats && isFromLastRun && was === UNSURE) return 'rerun';
    if (stats && isFromLastRun && !canBeCase(file)) {
      testOutputs.add(file);
      if (was === undefined) return 'nothing';
    } else testOutputs.delete(file);
    // Any step may have read or copied this file, without declaring it.
    return 'reconfigure';
  }

  const redo = mostOf([...new Set([...Object.keys(record.stamps), ...files.keys()])].map(redoFor));
  return { redo, testOutputs: [...testOutputs].filter((file) => files.has(file)) };
}
