// Debian's packages hold the boards' libraries for every CPU, and unpack to 2 GB. These functions fetch
// them with a private apt, and keep only the multilibs that are wanted.
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { isFolder, namesIn, tryTo } from '../../host/files/files.ts';
import { tryLockFolder } from '../../host/files/lock.ts';
import { runAttached } from '../../host/process/spawn.ts';
import { which } from '../../host/process/which.ts';
import { SYSTEM_BOARDS_FOLDER, userBoardsFolder } from '../../host/user-packages.ts';
import type { BoardLibraryLayout } from '../../model/board-libraries.ts';
import { unique } from '../../model/collections.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import type { MissingPackage } from './needs.ts';
import { confirm, explainWithoutApt, groupedNamesOf, type InstallOptions } from './offer.ts';
import { PrivateApt } from './private-apt.ts';

/** The first argument is the package, the second the folder, and the rest are the members to unpack. */
const UNPACK =
  'p=$1 f=$2; shift 2; dpkg-deb --fsys-tarfile "$p" | tar -x -C "$f" --no-same-owner --wildcards "$@"';

/** What to take from each of the layout's two packages. */
const membersOf = ({ headers, libc, gcc, multilib }: BoardLibraryLayout): string[][] => [
  [`./${headers}`, `./${libc}`],
  [`./${gcc}/*/${multilib}/libgcc.a`],
];

async function unpackWanted(
  layouts: BoardLibraryLayout[],
  archives: string[],
  folder: string,
  { say, signal }: InstallOptions,
): Promise<void> {
  mkdirSync(folder);
  for (const archive of archives) {
    const [name = ''] = path.basename(archive).split('_');
    const members = layouts.flatMap((one) => membersOf(one)[one.packages.indexOf(name)] ?? []);
    if (members.length === 0) continue;
    say(`Unpacking the parts of ${name} that are needed`);
    const command = ['sh', '-c', UNPACK, 'sh', archive, folder, ...unique(members)];
    if ((await runAttached(command, { signal })) === 0) continue;
    if (signal?.aborted) throw new Cancelled();
    throw new UserError(
      `${name} could not be unpacked, and no board's library was installed. If it lacks a folder that is named above, mend "multilib" in kit-rt.json.`,
    );
  }
}

/** The folder gets its name only once it is whole, so an interrupted install is never used. */
function keep(
  { headers, libc, gcc, multilib, key }: BoardLibraryLayout,
  unpacked: string,
  home: string,
): void {
  const draft = `${unpacked}.${key}`;
  const libgccs = namesIn(`${unpacked}/${gcc}`).map(
    (version) => `${gcc}/${version}/${multilib}/libgcc.a`,
  );
  for (const part of [headers, libc, ...libgccs].filter((one) => existsSync(`${unpacked}/${one}`)))
    cpSync(`${unpacked}/${part}`, `${draft}/${part}`, { recursive: true, verbatimSymlinks: true });
  rmSync(`${home}/${key}`, { recursive: true, force: true });
  renameSync(draft, `${home}/${key}`);
}

function removeDrafts(home: string): void {
  for (const name of namesIn(home).filter((one) => one.startsWith('draft-')))
    rmSync(`${home}/${name}`, { recursive: true, force: true, maxRetries: 5 });
}

/** Root installs for every user, unless `user` is set. Returns the names of what it added, or would add. */
export async function installBoardLibraries(
  needs: MissingPackage[],
  options: InstallOptions & { user?: boolean },
): Promise<string[]> {
  const byKey = new Map(needs.flatMap(({ boardLibraries: one }) => (one ? [[one.key, one]] : [])));
  const layouts = [...byKey.values()];
  if (layouts.length === 0) return [];
  if (!which('apt-get')) return explainWithoutApt(needs, options);
  const { say, dryRun, user, signal } = options;
  const home = process.getuid?.() === 0 && !user ? SYSTEM_BOARDS_FOLDER : userBoardsFolder();
  say(`${dryRun ? 'Would install' : 'Installing'} into ${home}:`);
  for (const line of groupedNamesOf(needs)) say(`  ${line}`);
  if (dryRun) return [...byKey.keys()];
  await confirm('Go ahead?', options);

  const fix = 'Pass --user, and set XDG_DATA_HOME to a folder that you can write to.';
  tryTo(`make ${home}`, () => mkdirSync(home, { recursive: true }), fix);
  const unlock = tryLockFolder(home);
  if (!unlock)
    throw new UserError(`another "kit-rt setup" is writing to ${home}. Let it end first.`);
  try {
    // A setup that was killed has left its draft.
    removeDrafts(home);
    const draft = mkdtempSync(`${home}/draft-`);
    // Under root, apt downloads as another user.
    chmodSync(draft, 0o755);
    const apt = new PrivateApt(`${draft}/apt`, signal);
    await apt.update();
    const archives = await apt.download(
      unique(layouts.flatMap(({ packages }) => packages)),
      'boards',
    );
    await unpackWanted(layouts, archives, `${draft}/unpacked`, options);
    for (const layout of layouts) keep(layout, `${draft}/unpacked`, home);
    return [...byKey.keys()];
  } finally {
    removeDrafts(home);
    unlock();
  }
}

/** Removes the user's copy of the boards' libraries. Returns false if there was none. */
export function removeBoardLibraries({ dryRun }: InstallOptions): boolean {
  if (!isFolder(userBoardsFolder())) return false;
  if (!dryRun) rmSync(userBoardsFolder(), { recursive: true });
  return true;
}
