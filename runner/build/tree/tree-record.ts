// Records what a tree was built from, so that `redo.ts` can tell how much of it still holds.
import { readFileSync } from 'node:fs';
import { sha256, stampOfStats, wasSavedSince } from '../../host/cache/digest.ts';
import { isFile, readBytes, replaceFile, statOf } from '../../host/files/files.ts';
import type { MayHaveRead } from '../../host/process/reads.ts';
import { unique } from '../../model/collections.ts';
import type { BuildGraph } from './ninja.ts';
import type { SourceScan } from './sources.ts';

export interface TreeRecord extends BuildGraph {
  /** A digest of the tools and options. */
  identity: string;
  builtAt: number;
  /** The build succeeded. */
  isWhole: boolean;
  /** The stamps of the inputs, and of the other files among the sources. */
  stamps: Record<string, string>;
  /** The files among the sources that configuring or building has written. */
  written: string[];
  /** The files and folders among the sources that each step may have read, declared or not. */
  configureReads: string[];
  buildReads: string[];
  /** The stamp of everything in the tree when it was built, by relative path. */
  made: Record<string, string>;
  /** What to ask Ninja for. */
  targets: string[];
  programNames: string[];
}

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

const hashOf = (file: string): string | undefined =>
  isFile(file) ? sha256(readBytes(file)) : undefined;

/** What was seen while a tree was brought up to date. */
export interface BuildObservations {
  startedAt: number;
  ninjaStartedAt: number;
  /** The hash that each file which an earlier build wrote among the sources had at the start. */
  hashesOfWritten: Map<string, string | undefined>;
  /** This is undefined if the tree was not configured this time. */
  configureRead?: MayHaveRead;
  /** One for each run of Ninja. */
  buildRead: MayHaveRead[];
}

export const startObserving = (written: string[]): BuildObservations => ({
  hashesOfWritten: new Map(written.map((file) => [file, hashOf(file)])),
  startedAt: Date.now(),
  ninjaStartedAt: Infinity,
  buildRead: [],
});

/** Describes the sources after a build. `kept` is the record of the objects that it started with. */
export function recordSources(
  { inputs, configureInputs, outputs }: BuildGraph,
  { files, folders }: SourceScan,
  { startedAt, ninjaStartedAt, hashesOfWritten, configureRead, buildRead }: BuildObservations,
  kept: TreeRecord | undefined,
): Pick<TreeRecord, 'stamps' | 'written' | 'configureReads' | 'buildReads'> {
  const places = [...files.keys(), ...folders];
  const configureReads = configureRead
    ? places.filter(configureRead)
    : (kept?.configureReads ?? []);
  const buildReads = unique([
    ...(kept?.buildReads ?? []),
    ...buildRead.flatMap((mayHaveRead) => places.filter(mayHaveRead)),
  ]);
  const wasConfigured = new Set([...configureReads, ...configureInputs]);
  const written = new Set(kept?.written);
  const stamps: Record<string, string> = {};
  for (const file of new Set([...files.keys(), ...inputs, ...configureInputs, ...outputs])) {
    const stats = files.get(file) ?? statOf(file);
    stamps[file] = stampOfStats(stats);
    if (!stats?.isFile() || !wasSavedSince(stats, startedAt)) continue;
    written.add(file);
    // This may be the user's save, after a step had read the file. It is not, if the build declares
    // that it makes the file, or if the content is what it was.
    const mayHaveBeenRead = wasConfigured.has(file) || wasSavedSince(stats, ninjaStartedAt);
    if (mayHaveBeenRead && !outputs.includes(file) && hashesOfWritten.get(file) !== hashOf(file))
      stamps[file] = UNSURE;
  }
  return { stamps, written: [...written], configureReads, buildReads };
}
