// One clang process does not forget everything between its inputs. These are the two things that
// it keeps which can change a later input's object or its warnings.
import path from 'node:path';
import type { Snapshot } from '../../host/cache/snapshot.ts';
import { isInside } from '../../host/files/paths.ts';
import type { HeaderInputs } from '../inputs/headers.ts';

/** Follows what one process has read so far. */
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
   * clang keeps the first name that it knew a file by. An input that reaches the file by another
   * name, such as a link, then gets the wrong `__FILE__` and the wrong headers beside it.
   */
  wasMisled(input: string, headers: string[], foundAs: string[]): boolean {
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
   * clang applies a diagnostic pragma to later inputs as well, even one between `push` and `pop`.
   * In the user's own files any pragma counts, since a macro can hide which kind it is.
   */
  spoilsLaterInputs(files: string[]): boolean {
    return files.some((file) => {
      const { hasPragma, hasDiagnosticPragma } = this.#headers.signsOf(file);
      if (!hasPragma || hasDiagnosticPragma) return hasPragma;
      const normal = path.normalize(file);
      return !this.#toolchainFolders.some((folder) => isInside(folder, normal));
    });
  }
}
