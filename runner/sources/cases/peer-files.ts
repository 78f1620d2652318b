// A `NAME.peer.c` beside the case `NAME.c` is part of that case.
import path from 'node:path';
import { listFolder } from '../../host/files/walk.ts';
import { groupBy, memo, type Group } from '../../model/collections.ts';
import { canBeCase, isPeerFile, withoutExtension } from '../../model/text/language.ts';

const stemOf = (file: string): string =>
  withoutExtension(isPeerFile(file) ? withoutExtension(file) : file);

/** Pairs up files by listing each folder once, so that the letter case of `.peer.c` does not matter. */
export class PeerFiles {
  readonly #folders = new Map<string, Map<string, Group<string>>>();

  peerOf(file: string): string | undefined {
    return isPeerFile(file) ? undefined : this.#namesakesOf(file).find(isPeerFile);
  }

  /** A peer file stands for its cases, so that a shell's `*.c` selects each pair once. */
  casesFor(file: string): string[] {
    const cases = isPeerFile(file) ? this.#namesakesOf(file).filter((one) => !isPeerFile(one)) : [];
    return cases.length > 0 ? cases : [file];
  }

  #namesakesOf(file: string): string[] {
    const folder = path.dirname(file);
    const byStem = memo(this.#folders, folder, () => {
      const names = listFolder(folder).flatMap((entry) => (entry.isDirectory() ? [] : entry.name));
      return groupBy(names.filter(canBeCase), stemOf);
    });
    return (byStem.get(stemOf(path.basename(file))) ?? []).map((name) => path.join(folder, name));
  }
}
