// Running autoreconf or configure takes long, and most edits do not concern either. So a copy of the
// build folder is kept after each, with a list of what the step used.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { isFolder, readText, realPathOf, replaceFile } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import type { FileUses } from '../../../host/process/file-uses.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { unlessThrown } from '../../../model/errors.ts';
import { FootprintReader } from '../record/footprints.ts';
import { currentState, type Input } from '../record/inputs.ts';
import type { TreePlace } from '../record/stale.ts';
import type { Footprint } from '../record/tree-record.ts';
import { copyFolder, copyOriginals } from './copy-files.ts';
import { copyIn, type Originals } from './originals.ts';

/** What some steps have used, with the originals in place of their copies. */
export interface StageUses extends Pick<Footprint, 'inputs' | 'made' | 'whyStale'> {
  /** The paths from `top` of the originals that they read. */
  read: string[];
}

export const joinStageUses = (first: StageUses, second: StageUses): StageUses => ({
  inputs: [...new Set([...first.inputs, ...second.inputs])],
  made: [...new Set([...first.made, ...second.made])],
  read: [...new Set([...first.read, ...second.read])],
  whyStale: first.whyStale ?? second.whyStale,
});

export const NOTHING_USED: StageUses = { inputs: [], made: [], read: [] };

export function stageUsesOf(
  logs: FileUses[],
  startedAt: number,
  place: TreePlace,
  { files }: Originals,
): StageUses {
  const pass = {
    startedAt,
    configureUses: logs,
    configured: [],
    buildUses: [],
    objects: new Set<string>(),
  };
  const { inputs, made, whyStale } = new FootprintReader(place, pass, undefined).configure();
  const spellings = new Set<string>();
  for (const log of logs)
    log.forEach((_, kind, { name }) => (kind === 'probe' ? spellings : spellings.add(name)));
  const copy = copyIn(place.build);
  const read = [...spellings]
    .flatMap((name) => [path.resolve(name), realPathOf(name) ?? []].flat())
    .map((file) => file.slice(isInside(copy, file) ? copy.length + 1 : 0))
    .filter((name) => files.has(name));
  return {
    inputs,
    made: made.filter((file) => !isInside(place.build, file)),
    whyStale,
    read: [...new Set(read)],
  };
}

interface StoredStage {
  identity: string;
  uses: StageUses;
  /** The stamp of each original when it was copied, and the state of each other input. */
  stamps: [name: string, stamp: string][];
  states: [Input, string][];
}

/** A kept copy of the build folder. */
export class Stage {
  readonly #folder: string;
  readonly #identity: string;
  readonly #place: TreePlace;
  readonly #originals: Originals;
  readonly #workspace: Workspace;

  constructor(
    folder: string,
    identity: string,
    context: { place: TreePlace; originals: Originals; workspace: Workspace },
  ) {
    this.#folder = folder;
    this.#identity = identity;
    ({ place: this.#place, originals: this.#originals, workspace: this.#workspace } = context);
  }

  /** Puts the kept copy in place, with today's sources. Gives undefined if it no longer holds. */
  async restore({ isOfThisRun = false } = {}): Promise<StageUses | undefined> {
    const stored = unlessThrown(() => JSON.parse(readText(`${this.#folder}.json`)) as StoredStage);
    if (stored?.identity !== this.#identity || !isFolder(this.#folder)) return undefined;
    const { build, isIgnored } = this.#place;
    const stamps = new Map(stored.stamps);
    const holds =
      !stored.uses.whyStale &&
      stored.uses.read.every(
        (name) => stamps.get(name) === this.#originals.files.get(name)?.stamp,
      ) &&
      stored.states.every(([input, state]) => currentState(input, isIgnored) === state);
    if (!holds && !isOfThisRun) return undefined;
    await copyFolder(this.#workspace, this.#folder, build);
    await copyOriginals(
      this.#originals,
      copyIn(build),
      (name, { stamp }) => stamps.get(name) !== stamp,
    );
    return stored.uses;
  }

  async keep(uses: StageUses): Promise<void> {
    const { build, isIgnored } = this.#place;
    // Without its list, a copy that was cut short is never used.
    rmSync(`${this.#folder}.json`, { force: true });
    await copyFolder(this.#workspace, build, this.#folder);
    const inputs = [...uses.inputs, ...uses.made.map((file): Input => `content ${file}`)];
    const stored: StoredStage = {
      identity: this.#identity,
      uses,
      stamps: Array.from(this.#originals.files, ([name, { stamp }]) => [name, stamp]),
      states: inputs.map((input) => [input, currentState(input, isIgnored)]),
    };
    replaceFile(`${this.#folder}.json`, JSON.stringify(stored));
  }
}
