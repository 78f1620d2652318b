// Some builds put objects and programs among the sources, where all variants meet. A sub-build's
// `make` would take another variant's for up to date, so kit-rt lists them and removes them first.
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { digestOf } from '../../host/cache/digest.ts';
import { linkStatOf, readStart, replaceFile } from '../../host/files/files.ts';
import { userDataFolder } from '../../host/user-packages.ts';
import { contentHash } from './inputs.ts';

/** For each file, the identity of the tree that built it, and its `contentHash` then. */
type Owners = Record<string, { identity: string; hash: string | undefined }>;

const isCompiledFile = (file: string): boolean =>
  (linkStatOf(file)?.isFile() ?? false) &&
  /^(?:\x7fELF|!<arch>|!<thin>|BC\xc0\xde)/.test(readStart(file, 8).toString('latin1'));

/** The list is not in the cache, because a run with no cache must not take such a file either. */
export class BuiltAmongSources {
  readonly #list: string;
  #owners: Owners | undefined;

  constructor(projectFolder: string) {
    this.#list = `${userDataFolder()}/built/${digestOf(projectFolder).slice(0, 16)}.json`;
  }

  /** Removes the listed files that are picked, unless they have changed. Says whether it removed any. */
  remove(isPicked: (file: string, identity: string) => boolean): boolean {
    const owners = this.#read();
    const picked = Object.entries(owners).filter(([file, { identity }]) =>
      isPicked(file, identity),
    );
    const unchanged = picked.filter(([file, { hash }]) => hash && hash === contentHash(file));
    for (const [file] of unchanged) rmSync(file);
    for (const [file] of picked) delete owners[file];
    return unchanged.length > 0;
  }

  /** `created` must be files that the build has made from nothing, or that it had made before. */
  add(identity: string, created: string[]): void {
    const files = created.filter(isCompiledFile);
    if (files.length === 0) return;
    const owners = this.#read();
    for (const file of files) owners[file] = { identity, hash: contentHash(file) };
    try {
      mkdirSync(path.dirname(this.#list), { recursive: true });
      replaceFile(this.#list, JSON.stringify(owners));
    } catch {
      // With no home to write to, the list still serves this run.
    }
  }

  has(file: string): boolean {
    return Object.hasOwn(this.#read(), file);
  }

  #read(): Owners {
    try {
      return (this.#owners ??= JSON.parse(readFileSync(this.#list, 'utf8')) as Owners);
    } catch {
      return (this.#owners = {});
    }
  }
}
