// Some builds put files among the sources, where all variants meet. A sub-build's `make` would take
// another variant's for up to date, so kit-rt lists them and sets them aside while it builds.
import { cpSync, mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import path from 'node:path';
import { digestOf } from '../../host/cache/digest.ts';
import { linkStatOf, replaceFile } from '../../host/files/files.ts';
import { trackedByGit } from '../../host/process/git.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { userDataFolder } from '../../host/user-packages.ts';
import { contentHash } from './inputs.ts';

const FOLDER = 'folder';

const COPY_AS_IT_IS = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };

/** For a plain file this is its `contentHash`. A listed file whose state has changed is the user's. */
function stateOf(file: string): string | undefined {
  const stats = linkStatOf(file);
  if (stats?.isSymbolicLink()) return `link ${readlinkSync(file)}`;
  return stats?.isDirectory() ? FOLDER : contentHash(file);
}

/** The list is not in the cache, because a run with no cache must not take such a file either. */
export class BuiltAmongSources {
  readonly #listFile: string;
  readonly #workspace: Workspace;
  readonly #states: Map<string, string>;
  /** The copy of each file that has been set aside. */
  readonly #copies = new Map<string, string>();

  /** The project's folder must be locked. */
  constructor(projectFolder: string, workspace: Workspace) {
    this.#listFile = `${userDataFolder()}/built/${digestOf(projectFolder).slice(0, 16)}.json`;
    this.#workspace = workspace;
    this.#states = this.#read();
    workspace.onClose(() => this.#putBack());
  }

  has(file: string): boolean {
    return this.#states.has(file);
  }

  /** The files that were set aside, and that nothing has made again. */
  get missing(): string[] {
    return [...this.#copies.keys()].filter((file) => !linkStatOf(file));
  }

  add(files: string[]): void {
    for (const file of files) {
      const state = stateOf(file);
      if (state) this.#states.set(file, state);
    }
    if (files.length > 0) this.#save();
  }

  /** Takes the picked files away until the run ends. Says whether there were any. */
  async setAside(isPicked: (file: string, state: string) => boolean): Promise<boolean> {
    const picked = [...this.#states].flatMap(([file, state]) =>
      isPicked(file, state) && linkStatOf(file) ? file : [],
    );
    const tracked = await trackedByGit(this.#workspace, picked);
    // In this order a folder comes after all that is in it.
    for (const file of picked.toSorted().toReversed()) {
      const state = this.#states.get(file);
      if (tracked.has(file) || state !== stateOf(file)) this.#states.delete(file);
      else if (state !== FOLDER || readdirSync(file).length === 0) {
        const copy = this.#workspace.newPath();
        cpSync(file, copy, COPY_AS_IT_IS);
        this.#copies.set(file, copy);
        rmSync(file, { recursive: true });
      }
    }
    if (picked.length > 0) this.#save();
    return picked.some((file) => !linkStatOf(file));
  }

  #putBack(): void {
    const missing = this.missing.toSorted();
    for (const file of missing) cpSync(this.#copies.get(file) as string, file, COPY_AS_IT_IS);
    this.add(missing);
  }

  #save(): void {
    const listed = [...this.#states].filter(([file]) => linkStatOf(file));
    try {
      mkdirSync(path.dirname(this.#listFile), { recursive: true });
      replaceFile(this.#listFile, JSON.stringify(listed));
    } catch {
      // With no home to write to, the list still serves this run.
    }
  }

  #read(): Map<string, string> {
    try {
      const listed = JSON.parse(readFileSync(this.#listFile, 'utf8')) as [string, string][];
      return new Map(listed.filter(([file, state]) => state === stateOf(file)));
    } catch {
      return new Map();
    }
  }
}
