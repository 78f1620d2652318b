import { tmpdir } from 'node:os';
import { linkStatOf, realPathOf } from '../../../host/files/files.ts';
import { removeTree } from '../../../host/process/workspace.ts';
import { memo, unique } from '../../../model/collections.ts';

interface EntryUse<User> {
  users: Set<User>;
  /** The one who made it. Nobody else may know of it. */
  maker?: User;
}

/**
 * Knows who has used each entry of `/tmp` and its like. Compilers and tests make files there all the
 * time, mostly under random names, and those disturb nobody.
 */
export class TemporaryEntries<User> {
  readonly folders = unique(
    ['/tmp', '/var/tmp', '/dev/shm', tmpdir()].flatMap((folder) => realPathOf(folder) ?? []),
  ).toSorted();
  readonly #uses = new Map<string, EntryUse<User>>();

  /** Notes the use. Returns false if another user could notice it, or could have caused what it finds. */
  tryUse(user: User, place: string, how: 'look' | 'change'): boolean {
    const folder = this.folders.findLast((one) => place.startsWith(`${one}/`));
    if (folder === undefined) return false;
    const entry = `${folder}/${place.slice(folder.length + 1).split('/', 1)[0]}`;
    const use = memo(this.#uses, entry, (): EntryUse<User> => ({ users: new Set<User>() }));
    if (use.maker !== undefined) return use.maker === user;
    use.users.add(user);
    if (how === 'look') return true;
    if (use.users.size > 1 || linkStatOf(entry)) return false;
    use.maker = user;
    return true;
  }

  /** The entries that nobody made, and that the user need not ask about again. */
  seenBy(user: User): string[] {
    return [...this.#uses].flatMap(([entry, { users, maker }]) =>
      maker === undefined && users.has(user) ? entry : [],
    );
  }

  madeBy(user: User): string[] {
    return [...this.#uses].flatMap(([entry, { maker }]) => (maker === user ? entry : []));
  }

  /** What the user has left behind is from now on just there, as it would be for a later run. */
  forget(user: User): void {
    for (const [entry, { users }] of this.#uses)
      if (users.delete(user) && users.size === 0) this.#uses.delete(entry);
  }

  /** Removes what the user has made. None of its commands may still run. */
  undo(user: User): void {
    for (const entry of this.madeBy(user)) removeTree(entry);
    this.forget(user);
  }
}
