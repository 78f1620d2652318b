// Debian's packages hold the boards' libraries for every CPU, and unpack to 2 GB. These functions fetch
// them with a private apt, and keep only the multilibs that are wanted.
import { cpSync, existsSync } from 'node:fs';
import { namesIn } from '../../host/files/files.ts';
import { which } from '../../host/process/which.ts';
import { SYSTEM_BOARDS_FOLDER, userBoardsFolder } from '../../host/user-packages.ts';
import type { BoardLibraryLayout } from '../../model/board-libraries.ts';
import { unique } from '../../model/collections.ts';
import { moveIntoUse, withDraft } from './draft.ts';
import type { MissingPackage } from './needs.ts';
import { confirm, explainWithoutApt, groupedNamesOf, type InstallOptions } from './offer.ts';
import { PrivateApt } from './private-apt.ts';
import { unpack } from './unpack.ts';

/** What to take from each of the layout's two packages. */
const membersOf = ({ headers, libc, gcc, multilib }: BoardLibraryLayout): string[][] => [
  [`./${headers}`, `./${libc}`],
  [`./${gcc}/*/${multilib}/libgcc.a`],
];

/** Copies one layout's parts, since several layouts may share their headers. */
function copyLayout(
  { headers, libc, gcc, multilib }: BoardLibraryLayout,
  unpacked: string,
  folder: string,
): void {
  const libgccs = namesIn(`${unpacked}/${gcc}`).map(
    (version) => `${gcc}/${version}/${multilib}/libgcc.a`,
  );
  for (const part of [headers, libc, ...libgccs].filter((one) => existsSync(`${unpacked}/${one}`)))
    cpSync(`${unpacked}/${part}`, `${folder}/${part}`, { recursive: true, verbatimSymlinks: true });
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
  const isForAll = process.getuid?.() === 0 && !user;
  const home = isForAll ? SYSTEM_BOARDS_FOLDER : userBoardsFolder();
  say(`${dryRun ? 'Would install' : 'Installing'} into ${home}:`);
  for (const line of groupedNamesOf(needs)) say(`  ${line}`);
  if (dryRun) return [...byKey.keys()];
  await confirm('Go ahead?', options);

  const fetchInto = async (draft: string): Promise<string[]> => {
    const apt = new PrivateApt(`${draft}/apt`, signal);
    await apt.update();
    const names = unique(layouts.flatMap(({ packages }) => packages));
    await unpack(await apt.downloadAlone(names, 'boards'), `${draft}/unpacked`, options, {
      of: (name) =>
        unique(layouts.flatMap((one) => membersOf(one)[one.packages.indexOf(name)] ?? [])),
      fix: 'If it lacks a folder that is named above, mend "multilib" in kit-rt.json.',
    });
    for (const layout of layouts) {
      copyLayout(layout, `${draft}/unpacked`, `${draft}/new`);
      moveIntoUse(`${draft}/new`, `${home}/${layout.key}`, draft);
    }
    return [...byKey.keys()];
  };
  return withDraft(options, fetchInto, isForAll ? home : undefined);
}
