// Ninja goes by modification times and by what the build files declare, so a kept tree can differ
// from a fresh one. This file records what a tree was built from, and says how much must be redone.
import { readFileSync, rmSync, type Stats } from 'node:fs';
import path from 'node:path';
import { sha256, stampOf, stampOfStats, wasSavedSince } from '../../host/cache/digest.ts';
import { listTree } from '../../host/cache/tree-folder.ts';
import { isFile, readBytes, replaceFile, statOf } from '../../host/files/files.ts';
import { removeTree } from '../../host/process/workspace.ts';
import { canBeCase } from '../../model/text/language.ts';
import type { BuildGraph } from './ninja.ts';
import type { SourceScan } from './sources.ts';

export interface TreeRecord extends Pick<BuildGraph, 'inputs' | 'configureInputs'> {
  /** A digest of the tools and options. */
  identity: string;
  builtAt: number;
  /** The stamps of the inputs, and of the other files among the sources. */
  stamps: Record<string, string>;
  /** The files among the sources that the build has written. */
  written: string[];
  /** The stamp of everything in the tree when it was built, by relative path. */
  made: Record<string, string>;
  /** What to ask Ninja for. */
  targets: string[];
  programNames: string[];
}

/**
 * How much to do before Ninja runs, least first. `rerun` repeats the configure step with the answers
 * that it has cached. `reconfigure` starts again from only the object files, and `afresh` from nothing.
 */
const REDO = ['nothing', 'rerun', 'reconfigure', 'afresh'] as const;
export type Redo = (typeof REDO)[number];

/** The stamp of a file that was saved while a tool may have been reading it. It matches no other. */
const UNSURE = 'unsure';

export function readTreeRecord(file: string): TreeRecord | undefined {
  try {
    const [checksum, json = ''] = readFileSync(file, 'utf8').split('\n');
    return checksum === sha256(json) ? (JSON.parse(json) as TreeRecord) : undefined;
  } catch {
    return undefined;
  }
}

export function writeTreeRecord(file: string, record: TreeRecord): void {
  const json = JSON.stringify(record);
  replaceFile(file, `${sha256(json)}\n${json}`);
}

export function redoForSources(record: TreeRecord, { files }: SourceScan): Redo {
  const [inputs, configureInputs, written] = [
    record.inputs,
    record.configureInputs,
    record.written,
  ].map((list) => new Set(list));
  const headerNames = new Set(
    record.inputs.filter((file) => !canBeCase(file)).map((file) => path.basename(file)),
  );
  function redoFor(file: string): Redo {
    const [was, stats] = [record.stamps[file], files.get(file) ?? statOf(file)];
    if (was === stampOfStats(stats)) return 'nothing';
    // Another tree may have put its own version there.
    if (written?.has(file)) return 'afresh';
    // A new header may hide one that the objects were compiled with.
    if (was === undefined) return headerNames.has(path.basename(file)) ? 'afresh' : 'rerun';
    // Ninja would miss this change, as when an older copy is moved into place.
    if (stats && inputs?.has(file) && stats.mtimeMs <= record.builtAt) return 'afresh';
    // The configure step may have read or copied any file, without saying so.
    return stats && !configureInputs?.has(file) ? 'rerun' : 'reconfigure';
  }
  return mostOf([...new Set([...Object.keys(record.stamps), ...files.keys()])].map(redoFor));
}

export const mostOf = (some: Redo[]): Redo =>
  REDO.findLast((redo) => some.includes(redo)) ?? 'nothing';

const isBookkeeping = (name: string): boolean => /^(?:\.ninja_|Testing(?:\/|$))/.test(name);

// A test that only links to a file changes its ctime, so that is left out.
const stampInTree = (stats: Stats): string =>
  stats.isDirectory() ? 'folder' : `${stats.size} ${stats.mtimeMs}`;

export const stampsOfTree = (build: string): Record<string, string> =>
  Object.fromEntries(
    [...listTree(build)].flatMap(([name, stats]) =>
      isBookkeeping(name) ? [] : [[name, stampInTree(stats)]],
    ),
  );

/**
 * Removes what earlier tests have left in the tree, which could make a broken test pass. If they
 * have changed what the build made, that must be made again.
 */
export function removeLeftovers(build: string, { made }: TreeRecord): Redo {
  const present = stampsOfTree(build);
  for (const name of Object.keys(present))
    if (!Object.hasOwn(made, name)) removeTree(`${build}/${name}`);
  const spoilt = Object.keys(made).filter((name) => made[name] !== present[name]);
  if (spoilt.length === 0) return 'nothing';
  return spoilt.some(outlivesConfigure) ? 'afresh' : 'reconfigure';
}

/** Ninja rebuilds an object whose command has changed, and FetchContent checks its own downloads. */
const outlivesConfigure = (name: string): boolean =>
  /\.o$|^\.ninja_|^_deps\/[^/]+-(?:src|subbuild)\//.test(name);

export function keepOnlyObjects(build: string): void {
  const files = listTree(build);
  const kept = new Set([...files.keys()].filter(outlivesConfigure));
  for (const name of kept) kept.add(path.dirname(name));
  for (const [name, stats] of files) {
    if (kept.has(name)) continue;
    if (stats.isDirectory()) removeTree(`${build}/${name}`);
    else rmSync(`${build}/${name}`, { force: true });
  }
}

const hashOf = (file: string): string | undefined =>
  isFile(file) ? sha256(readBytes(file)) : undefined;

/** When the steps of a build began. */
export interface BuildStart {
  configuredAt: number;
  ninjaStartedAt: number;
  /** The hash of each file that an earlier build wrote among the sources, as Ninja found it. */
  hashesOfWritten: Map<string, string | undefined>;
}

export const startOfNinja = (configuredAt: number, written: string[]): BuildStart => ({
  configuredAt,
  hashesOfWritten: new Map(written.map((file) => [file, hashOf(file)])),
  ninjaStartedAt: Date.now(),
});

/** Stamps the sources after a build. `stillWritten` are those that this tree wrote earlier. */
export function stampSources(
  { inputs, configureInputs, outputs }: BuildGraph,
  { files }: SourceScan,
  { configuredAt, ninjaStartedAt, hashesOfWritten }: BuildStart,
  stillWritten: string[],
): Pick<TreeRecord, 'stamps' | 'written'> {
  const isInput = new Set(inputs);
  const isWritten = new Set(stillWritten);
  const stamps: Record<string, string> = {};
  for (const file of new Set([...files.keys(), ...inputs, ...configureInputs])) {
    const stats = files.get(file) ?? statOf(file);
    const wasSavedInBuild = stats && wasSavedSince(stats, ninjaStartedAt);
    if (wasSavedInBuild) isWritten.add(file);
    // An input that changed during the build is the user's edit, unless the build is known to make it.
    const isUnsure = isInput.has(file)
      ? wasSavedInBuild && !outputs.has(file) && hashesOfWritten.get(file) !== hashOf(file)
      : stats && !isWritten.has(file) && wasSavedSince(stats, configuredAt);
    stamps[file] = isUnsure ? UNSURE : stampOf(file);
  }
  return { stamps, written: [...isWritten] };
}
