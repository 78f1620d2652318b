import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import path from 'node:path';
import { stampOfStats, wasSavedSince } from '../../../host/cache/digest.ts';
import { listTree } from '../../../host/cache/tree-folder.ts';
import { isFolder, linkStatOf } from '../../../host/files/files.ts';
import { isInside } from '../../../host/files/paths.ts';
import { succeeded, type ChildOptions } from '../../../host/process/child.ts';
import { forEachMessage, wordsIn } from '../../../host/process/messages.ts';
import { ENCLOSURE_ENTRIES } from '../../../host/process/protocol.ts';
import { readLog } from '../../../host/process/tracer.ts';
import { removeTree, type Workspace } from '../../../host/process/workspace.ts';
import { unlessThrown } from '../../../model/errors.ts';
import type { CoveredPlaces } from './covered-places.ts';
import { isLocked, isPortTaken } from './host-state.ts';

const COPY_AS_IT_IS = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true };

const isWritable = (file: string): boolean =>
  unlessThrown(() => accessSync(file, constants.W_OK) === undefined) ?? false;

/** A file that came and went has still changed its folder's time. Another user's folder keeps its own. */
const touch = (folder: string): void =>
  unlessThrown(() => utimesSync(folder, new Date(), new Date()));

const isCopiable = (stats: Stats): boolean =>
  stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();

/**
 * The private folders and network of one variant's tests. When its turn comes, the tests count only if
 * all that they found there is what they would find outside now. What they made is then moved out.
 */
export class Enclosure {
  readonly #places: CoveredPlaces;
  readonly #home: string;
  /** The state of each real file that the enclosure started with a true copy of, and of that copy. */
  readonly #copies = new Map<string, { real: Stats; copy: Stats }>();
  /** The files that changed while they were being copied. */
  readonly #unsure = new Set<string>();
  #copiedAt = 0;

  private constructor(places: CoveredPlaces, home: string) {
    this.#places = places;
    this.#home = home;
  }

  /** Gives undefined where the system allows no namespaces, as Docker and Ubuntu 24.04 do by default. */
  static async open(places: CoveredPlaces, workspace: Workspace): Promise<Enclosure | undefined> {
    const enclosure = new Enclosure(places, workspace.newFolder());
    enclosure.#makeCovers();
    if (!succeeded(await workspace.run(['true'], enclosure.options))) return undefined;
    return (await enclosure.#copySources(workspace)) ? enclosure : undefined;
  }

  /** The options that put a command inside. */
  get options(): ChildOptions {
    const { folders, showing } = this.#places;
    const coveredFolders = [...folders, ...showing].toSorted();
    return {
      enclosureLog: `${this.#home}/log`,
      coveredFolders,
      covers: coveredFolders.map((one) => (showing.includes(one) ? one : this.#inside(one))),
    };
  }

  /** Whether kit-rt, which is outside, would find another file at this path than the tests do. */
  hides(file: string): boolean {
    return this.#places.covers(file) && !this.#isAsCopied(file);
  }

  /** Where the enclosure keeps what stands in this place. */
  #inside(place: string): string {
    const { folders } = this.#places;
    const at = folders.findLastIndex((folder) => isInside(folder, place));
    return `${this.#home}/${at}${place.slice(folders[at]?.length)}`;
  }

  #makeCovers(): void {
    const { folders, showing } = this.#places;
    writeFileSync(`${this.#home}/log`, '');
    for (const folder of folders) {
      mkdirSync(this.#inside(folder));
      chmodSync(this.#inside(folder), (linkStatOf(folder)?.mode ?? 0) | 0o700);
    }
    // Each mount needs something of its kind to stand on.
    for (const place of [...folders, ...showing].filter((one) =>
      this.#places.covers(path.dirname(one)),
    )) {
      const spot = `${this.#inside(path.dirname(place))}/${path.basename(place)}`;
      if (isFolder(place)) mkdirSync(spot, { recursive: true });
      else writeFileSync(spot, '');
    }
  }

  async #copySources(workspace: Workspace): Promise<boolean> {
    const { sources, folders } = this.#places;
    if (!folders.includes(sources)) return true;
    const [startedAt, top] = [(this.#copiedAt = Date.now()), lstatSync(sources)];
    const listed = this.#places.listSources();
    if (!listed) return false;
    const entries = [...listed.keys()].filter((file) => path.dirname(file) === sources);
    // This may fail on a file that an earlier variant has just removed, which the checks below notice.
    await workspace.run(['cp', '-a', '--reflink=auto', '-t', this.#inside(sources), ...entries]);
    utimesSync(this.#inside(sources), top.atime, top.mtime);
    this.#copies.set(sources, { real: top, copy: lstatSync(this.#inside(sources)) });
    const copied = listTree(this.#inside(sources), `${sources}/`);
    for (const file of new Set([...listed.keys(), ...copied.keys()])) {
      const [real, copy] = [listed.get(file), copied.get(file)];
      const isTrue =
        real &&
        copy &&
        real.mode === copy.mode &&
        (real.isDirectory() || (real.size === copy.size && !wasSavedSince(real, startedAt)));
      if (isTrue && (real.isDirectory() || real.nlink === 1))
        this.#copies.set(file, { real, copy });
      else if (this.#places.covers(file)) this.#unsure.add(file);
    }
    return true;
  }

  #isAsCopied(file: string): boolean {
    const known = this.#copies.get(file);
    return (
      known !== undefined &&
      stampOfStats(known.real) === stampOfStats(linkStatOf(file)) &&
      stampOfStats(known.copy) === stampOfStats(linkStatOf(this.#inside(file)))
    );
  }

  /** Whether the real place is now what the enclosure had there at its start. */
  #isStillSo(place: string, isOnlyProbed: boolean): boolean {
    const [before, now] = [this.#copies.get(place)?.real, linkStatOf(place)];
    // Any program may change a temporary folder at any time, so no test can go by its state.
    if (place !== this.#places.sources && this.#places.folders.includes(place)) return true;
    if (this.#unsure.has(place) || (now?.isFile() && isLocked(now))) return false;
    if (isOnlyProbed && before?.isDirectory()) return before.mode === now?.mode;
    const isEntryUnsure = (): boolean =>
      [...this.#unsure].some((one) => path.dirname(one) === place);
    const hasChangedSince =
      before?.isDirectory() && (wasSavedSince(before, this.#copiedAt) || isEntryUnsure());
    return !hasChangedSince && stampOfStats(before) === stampOfStats(now);
  }

  /** Gives the places that the tests have changed, or undefined if their results cannot be trusted. */
  #trustedChanges(): string[] | undefined {
    const [overwritten, changed] = [new Set<string>(), new Set<string>()];
    let isTrusted = true;
    forEachMessage(readLog(`${this.#home}/log`), ENCLOSURE_ENTRIES, ({ kind, bytes }) => {
      const [subject = ''] = wordsIn(bytes);
      // A name that is not UTF-8 has come here changed.
      isTrusted &&= !subject.includes('\uFFFD');
      if (kind === 'bind' || kind === 'rebind')
        isTrusted &&= !isPortTaken(Number(subject), kind === 'rebind');
      else if (kind === 'overwrite') isTrusted &&= this.#canOverwrite(subject);
      else if (!overwritten.has(subject)) isTrusted &&= this.#isStillSo(subject, kind === 'probe');
      if (kind === 'overwrite') overwritten.add(subject);
      if (kind === 'overwrite' || kind === 'change') changed.add(subject);
    });
    return isTrusted && [...changed].every((place) => this.#canMoveOut(place))
      ? [...changed]
      : undefined;
  }

  #canOverwrite(file: string): boolean {
    const real = linkStatOf(file);
    const isOwnFile = real?.isFile() && real.nlink === 1 && real.uid === process.getuid?.();
    return !real || Boolean(isOwnFile && real.mode & 0o200 && !isLocked(real));
  }

  /** A real folder may hold what the enclosure never had, so no change to one is made outside. */
  #canMoveOut(place: string): boolean {
    const made = linkStatOf(this.#inside(place));
    const below = made?.isDirectory() ? [...listTree(this.#inside(place)).values()] : [];
    // The copy is the user's own, but the real place may be another's, or on a disk that is read-only.
    const isAllowed = [place, path.dirname(place)].every(
      (one) => !existsSync(one) || isWritable(one),
    );
    return (
      isAllowed && !linkStatOf(place)?.isDirectory() && [made ?? [], below].flat().every(isCopiable)
    );
  }

  /** Whether its tests have found nothing but what they would find outside now. */
  isTrue(): boolean {
    return this.#trustedChanges() !== undefined;
  }

  /** Makes the tests' changes real, unless they cannot be trusted. Says whether it did. */
  tryMoveOut(): boolean {
    const changes = this.#trustedChanges();
    for (const place of changes?.toSorted().filter((one) => !this.#isAsCopied(one)) ?? []) {
      const made = this.#inside(place);
      const [real, stats] = [linkStatOf(place), linkStatOf(made)];
      if (real?.isFile() && stats?.isFile() && real.mode & 0o200) {
        copyFileSync(made, place);
        utimesSync(place, stats.atime, stats.mtime);
      } else if (!real && !stats) touch(path.dirname(place));
      else if (!real?.isDirectory()) {
        rmSync(place, { force: true });
        if (stats) cpSync(made, place, COPY_AS_IT_IS);
      }
    }
    return changes !== undefined;
  }

  /** None of its commands may still run. */
  remove(): void {
    removeTree(this.#home);
  }
}
