// Records what a tree was built from, so that `redo.ts` can tell how much of it still holds.
import { readFileSync } from 'node:fs';
import { sha256, stampOf, wasSavedSince } from '../../host/cache/digest.ts';
import { isFile, readBytes, replaceFile, statOf } from '../../host/files/files.ts';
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
  /** The files among the sources that the tests seem to write. */
  testOutputs: string[];
  /** The stamp of everything in the tree when it was built, by relative path. */
  made: Record<string, string>;
  /** What to ask Ninja for. */
  targets: string[];
  programNames: string[];
}

/** The stamp of a file that was saved while a tool may have been reading it. It matches no other. */
export const UNSURE = 'unsure';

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
