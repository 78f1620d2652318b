// Ninja goes by modification times and by what the build files declare, so a kept tree can differ
// from a fresh one. This file says how much must be redone for the two to agree.
import path from 'node:path';
import { stampOfStats } from '../../host/cache/digest.ts';
import { statOf } from '../../host/files/files.ts';
import { canBeCase } from '../../model/text/language.ts';
import type { SourceScan } from './sources.ts';
import type { TreeRecord } from './tree-record.ts';

/**
 * How much to redo, least first. Ninja runs in any case, and with `build` it has work to do.
 * `reconfigure` starts again from only the object files, and `afresh` from nothing.
 */
const REDO = ['nothing', 'build', 'reconfigure', 'afresh'] as const;
export type Redo = (typeof REDO)[number];

export const mostOf = (some: Redo[]): Redo =>
  REDO.findLast((redo) => some.includes(redo)) ?? 'nothing';

const HEADER = /\.(?:h|hh|hpp|hxx|inc|inl|def)$/i;

/** Compares the sources with the record. `lastRunEndedAt` tells the tests' new files from the user's. */
export function redoForSources(
  record: TreeRecord,
  { files }: SourceScan,
  lastRunEndedAt: number,
): Redo {
  const inputs = new Set(record.inputs);
  const outputs = new Set(record.outputs);
  const written = new Set(record.written);
  const configureReads = new Set([...record.configureInputs, ...record.configureReads]);
  const buildReads = new Set(record.buildReads);
  const includedNames = new Set(
    record.inputs.filter((file) => !canBeCase(file)).map((file) => path.basename(file)),
  );

  function redoForNewFile(file: string, changedAt: number): Redo {
    // A new header may hide another, or answer a `__has_include`.
    if (HEADER.test(file) || includedNames.has(path.basename(file))) return 'afresh';
    // A time in whole seconds is too coarse to tell.
    const isFromTests = changedAt <= lastRunEndedAt && changedAt % 1000 !== 0 && !canBeCase(file);
    const mayBeGlobbed =
      configureReads.has(path.dirname(file)) || buildReads.has(path.dirname(file));
    return isFromTests && !mayBeGlobbed ? 'nothing' : 'reconfigure';
  }

  function redoFor(file: string): Redo {
    const [was, stats] = [record.stamps[file], files.get(file) ?? statOf(file)];
    if (was === stampOfStats(stats)) return 'nothing';
    if (was === undefined) return redoForNewFile(file, stats?.ctimeMs ?? Infinity);
    // Another tree may have put its own version there.
    if (outputs.has(file) || (written.has(file) && inputs.has(file))) return 'afresh';
    // Ninja would miss an input whose new time is an old one, and a file that no rule declares.
    const isMissed = inputs.has(file)
      ? stats && stats.mtimeMs <= record.builtAt
      : buildReads.has(file);
    if (isMissed) return 'afresh';
    if (!stats || configureReads.has(file) || written.has(file)) return 'reconfigure';
    return inputs.has(file) ? 'build' : 'nothing';
  }

  const all = [...new Set([...Object.keys(record.stamps), ...files.keys()])];
  return mostOf([record.isWhole ? 'nothing' : 'build', ...all.map(redoFor)]);
}
