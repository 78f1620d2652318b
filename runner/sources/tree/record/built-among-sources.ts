// Some builds put files among the sources, where all variants meet. A sub-build's `make` would take
// another variant's for up to date, so kit-rt lists them and sets them aside while it builds.
import { cpSync, mkdirSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import path from 'node:path';
import { digestOf } from '../../../host/cache/digest.ts';
import { linkStatOf, readText, replaceFile } from '../../../host/files/files.ts';
import { trackedByGit } from '../../../host/process/git.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { userDataFolder } from '../../../host/user-packages.ts';
import { unlessThrown } from '../../../model/errors.ts';
import type { Creations } from './creations.ts';
import { contentHash } from './inputs.ts';

const FOLDER = 'folder';

const COPY_AS_IT_IS = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };

/** For a plain file this is its `contentHash`. A listed file whose state has changed is the user's. */
function stateOf(file: string): string | undefined {
  const stats = linkStatOf(file);
  if (stats?.isSymbolicLink()) return `link ${readlinkSync(file)}`;
  return stats?.isDirectory() ? FOLDER : contentHash(file);
}

interface StoredList {
  states: [string, string][];
  materials: string[][];
  unpacked: [string, string][];
}

/** The list is not in the cache, because a run with no cache must not take such a file either. */
export class BuiltAmongSources {
  readonly #listFile: string;
  readonly #workspace: Workspace;
  readonly #states: Map<string, string>;
  /** For each step, the files that it unpacked or made before it compiled. An edit to one keeps all. */
  #materials: string[][];
  /** The state in which each file came out of its archive. */
  readonly #unpacked: Map<string, string>;
  /** The copy of each unpacked file that the user has edited. */
  readonly #edits = new Map<string, string>();
  /** The copy of each file that has been set aside. */
  readonly #copies = new Map<string, string>();

  /** The project's folder must be locked. */
  constructor(projectFolder: string, workspace: Workspace) {
    this.#listFile = `${userDataFolder()}/built/${digestOf(projectFolder).slice(0, 16)}.json`;
    this.#workspace = workspace;
    const { states, materials, unpacked } = this.#read();
    this.#states = new Map(states.filter(([file, state]) => state === stateOf(file)));
    this.#unpacked = new Map(unpacked);
    // A step that misses one unpacked file may unpack them all again, over the user's edit.
    const edited = new Set(materials.filter((files) => files.some((file) => this.#isEdited(file))));
    for (const file of [...edited].flat()) this.#states.delete(file);
    this.#materials = materials.filter((files) => !edited.has(files));
    workspace.onClose(() => this.#putBack());
  }

  get isEmpty(): boolean {
    return this.#states.size === 0;
  }

  has(file: string): boolean {
    return this.#states.has(file);
  }

  /** The files that were set aside, and that nothing has made again. */
  get missing(): string[] {
    return [...this.#copies.keys()].filter((file) => !linkStatOf(file));
  }

  add({ files, materials, unpacked }: Creations): void {
    if (files.length === 0) return;
    for (const file of files) {
      const state = stateOf(file);
      if (state) this.#states.set(file, state);
    }
    for (const file of unpacked) this.#unpacked.set(file, this.#states.get(file) ?? '');
    const made = new Set(files);
    const others = this.#materials.map((earlier) => earlier.filter((file) => !made.has(file)));
    this.#materials = [...others, materials].filter((one) => one.length > 0);
    this.#save();
  }

  /** Puts back the user's edits that a step has undone by unpacking again, and returns those files. */
  restoreEdits(): string[] {
    const undone = [...this.#edits].filter(([file]) =>
      [undefined, this.#unpacked.get(file)].includes(stateOf(file)),
    );
    for (const [file, copy] of undone) {
      cpSync(copy, file, COPY_AS_IT_IS);
      this.#states.delete(file);
    }
    return undone.map(([file]) => file);
  }

  /** Takes the picked files away until the run ends. Says whether there were any. */
  async setAside(isPicked: (file: string, state: string) => boolean): Promise<boolean> {
    const picked = [...this.#states].flatMap(([file, state]) =>
      isPicked(file, state) && linkStatOf(file) ? file : [],
    );
    if (picked.length > 0) this.#copyEdits();
    const tracked = await trackedByGit(this.#workspace, picked);
    // In this order a folder comes after all that is in it.
    for (const file of picked.toSorted().toReversed()) {
      const state = this.#states.get(file);
      if (tracked.has(file) || state !== stateOf(file)) this.#states.delete(file);
      else if (state !== FOLDER || readdirSync(file).length === 0) {
        this.#copies.set(file, this.#copyOf(file));
        rmSync(file, { recursive: true });
      }
    }
    if (picked.length > 0) this.#save();
    return picked.some((file) => !linkStatOf(file));
  }

  #isEdited(file: string): boolean {
    if (!this.#states.has(file)) return linkStatOf(file) !== undefined;
    const isUnpackedFolder = this.#states.get(file) === FOLDER && this.#unpacked.has(file);
    return isUnpackedFolder && readdirSync(file).some((name) => !this.has(`${file}/${name}`));
  }

  #copyEdits(): void {
    for (const [file, state] of this.#unpacked)
      // A change that a later step made, such as a patch, is in the list and is not the user's.
      if (linkStatOf(file)?.isFile() && ![state, this.#states.get(file)].includes(stateOf(file)))
        this.#edits.set(file, this.#copyOf(file));
  }

  #copyOf(file: string): string {
    const copy = this.#workspace.newPath();
    cpSync(file, copy, COPY_AS_IT_IS);
    return copy;
  }

  #putBack(): void {
    this.restoreEdits();
    const missing = this.missing.toSorted();
    for (const file of missing) cpSync(this.#copies.get(file) as string, file, COPY_AS_IT_IS);
  }

  #save(): void {
    const isKept = (file: string): boolean => this.#copies.has(file) || Boolean(linkStatOf(file));
    const list: StoredList = {
      states: [...this.#states].filter(([file]) => isKept(file)),
      materials: this.#materials.map((files) => files.filter((file) => this.has(file))),
      unpacked: [...this.#unpacked].filter(([file]) => isKept(file)),
    };
    try {
      mkdirSync(path.dirname(this.#listFile), { recursive: true });
      replaceFile(this.#listFile, JSON.stringify(list));
    } catch {
      // With no home to write to, the list still serves this run.
    }
  }

  #read(): StoredList {
    const stored = unlessThrown(() => JSON.parse(readText(this.#listFile)) as StoredList);
    return { states: [], materials: [], unpacked: [], ...stored };
  }
}
