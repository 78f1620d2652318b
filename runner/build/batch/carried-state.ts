// A clang process keeps some state from one input to the next. Two kinds can change a later input's
// object or warnings: the names by which it knows files, and diagnostic pragmas.
import path from 'node:path';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isInside } from '../../host/files/paths.ts';
import type { HeaderInputs } from '../inputs/headers.ts';

/** Tracks the files that one clang process has read, to detect when that state matters. */
export class CarriedState {
  readonly #snapshot: Snapshot;
  readonly #headers: HeaderInputs;
  readonly #sysroot: string;
  readonly #toolchainFolders: string[];
  readonly #firstNames = new Map<string, string>();

  constructor(snapshot: Snapshot, headers: HeaderInputs, command: string[]) {
    const valuesOf = (option: RegExp): string[] =>
      command.filter((_, index) => option.test(command[index - 1] ?? ''));
    this.#snapshot = snapshot;
    this.#headers = headers;
    this.#sysroot = valuesOf(/^-isysroot$/).at(-1) ?? '';
    this.#toolchainFolders = valuesOf(/^-internal-(?:externc-)?isystem$/).map((folder) =>
      path.normalize(folder),
    );
  }

  /**
   * Whether clang knew one of this input's files by a name from an earlier input. clang keeps the
   * first name that it saw for a file. An input that reaches the file by another name, such as a
   * link, then gets the wrong `__FILE__` and looks for further headers in the wrong folder.
   */
  hadNameClash(input: string, headers: string[], foundAs: string[]): boolean {
    const names = new Set([input, ...headers]);
    const stats = this.#snapshot.statOf(input);
    const earlierName = this.#firstNames.get(`${stats?.dev} ${stats?.ino}`) ?? input;
    for (const name of names) {
      const { dev, ino } = this.#snapshot.statOf(name) ?? {};
      if (!this.#firstNames.has(`${dev} ${ino}`)) this.#firstNames.set(`${dev} ${ino}`, name);
    }
    const isKnown = (name: string): boolean =>
      [name, `/${name}`, this.#sysroot + name].some((spelling) => names.has(spelling));
    return earlierName !== input || !foundAs.every(isKnown);
  }

  /**
   * Whether these files have a pragma that could affect later inputs. clang carries a diagnostic
   * pragma over, even one between `push` and `pop`. In the user's own files any pragma but `once`
   * counts, since a macro can hide which kind it is.
   */
  leaksPragma(files: string[]): boolean {
    return files.some((file) => {
      const { hasPragma, hasDiagnosticPragma } = this.#headers.featuresOf(file);
      if (!hasPragma || hasDiagnosticPragma) return hasPragma;
      const normal = path.normalize(file);
      return !this.#toolchainFolders.some((folder) => isInside(folder, normal));
    });
  }
}
