import { memo } from '../model/memo.ts';
import { stampOf } from './digest.ts';

/** Notices a file that is saved during a run, after which a key made from it no longer fits. */
export class Stamps {
  readonly #first = new Map<string, string>();

  /** Call it before reading the files. */
  note(files: string[]): void {
    for (const file of files) memo(this.#first, file, () => stampOf(file));
  }

  areUnchanged(files: string[]): boolean {
    return files.every((file) => this.#first.get(file) === stampOf(file));
  }
}
