import path from 'node:path';
import type { LinkMap, LinkMapEntry } from '../binary/link-map.ts';
import { byStart, lastAtOrBefore } from '../binary/search.ts';
import { memo } from '../model/collections.ts';
import type { ProgramImage } from './program-image.ts';

export interface LibraryFile {
  /** The file's path on the host. */
  file: string;
  image: ProgramImage;
}

/** Reads the file of a loaded library. If that fails, returns the reason as a string. */
export type OpenLibrary = (entry: LinkMapEntry) => LibraryFile | string;

export interface Library extends LinkMapEntry {
  /** The base name of the path that the library was loaded by. */
  name: string;
  /** The library's file, or the reason why it cannot be used. */
  opened: LibraryFile | string;
}

/** The shared libraries of a process. A library's file is read when a walk first reaches it. */
export class Libraries {
  /** Why some libraries may be unknown. */
  readonly damage: string | undefined;
  readonly #sorted: (LinkMapEntry & { start: bigint })[];
  readonly #open: OpenLibrary;
  readonly #known = new Map<LinkMapEntry, Library>();

  constructor({ entries, damage }: LinkMap, open: OpenLibrary) {
    this.damage = damage;
    this.#sorted = entries.map((entry) => ({ ...entry, start: entry.bias })).toSorted(byStart);
    this.#open = open;
  }

  /** Finds the library that has code at an address of the process. */
  at(address: bigint): Library | undefined {
    // A library is nearly always linked at 0, so that its bias is its first address. One that was
    // linked at another address is found by its dynamic section, which follows its code.
    const [following] = this.#sorted
      .filter(({ dynamicSection = 0n }) => dynamicSection > address)
      .toSorted((a, b) => Number((a.dynamicSection ?? 0n) - (b.dynamicSection ?? 0n)));
    for (const entry of [lastAtOrBefore(this.#sorted, address), following]) {
      if (!entry || address < entry.bias) continue;
      const library = memo(this.#known, entry, () => ({
        ...entry,
        name: path.basename(entry.path),
        opened: this.#open(entry),
      }));
      const { opened, bias } = library;
      const hasCode =
        typeof opened === 'string'
          ? entry === following
          : opened.image.executable.isCode(address - bias);
      if (hasCode) return library;
    }
    return undefined;
  }
}
