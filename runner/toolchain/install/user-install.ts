// `setup --user`. Each install is made whole in a draft folder, which then takes the place of the
// one before. So an interrupted install is never used, and all of its packages are of one age.
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFile, isFolder, readText, tryTo } from '../../host/files/files.ts';
import { tryLockFolder } from '../../host/files/lock.ts';
import { runAttached } from '../../host/process/spawn.ts';
import { which } from '../../host/process/which.ts';
import { installedFolder, userPackagesFolder } from '../../host/user-packages.ts';
import { unique } from '../../model/collections.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import {
  choosePackage,
  confirm,
  explainWithoutApt,
  groupedNamesOf,
  namesOfNeeds,
  offerFor,
  reportUnknown,
  type InstallOptions,
  type Offer,
  type PackageNeed,
} from './offer.ts';
import { PrivateApt } from './private-apt.ts';
import { relocateLibraries, relocateTools } from './relocate.ts';

/** This file of an install lists the packages that were asked for, one on each line. */
const MANIFEST = 'packages.txt';
const LOCK_POLL_MS = 500;

/** Installs what is needed into the user's folder. Returns the names of what it added, or would add. */
export async function installForUser(
  needs: PackageNeed[],
  options: InstallOptions,
): Promise<string[]> {
  const { say, signal } = options;
  if (needs.length === 0) return [];
  if (!which('apt-get')) return explainWithoutApt(needs, options);
  const names = namesOfNeeds(needs);
  say(`${options.dryRun ? 'Would install' : 'Installing'} into ${userPackagesFolder()}:`);
  for (const line of groupedNamesOf(needs)) say(`  ${line}`);
  if (options.dryRun) return names;
  await confirm('Go ahead?', options);

  return withDraft(options, async (draft) => {
    const apt = new PrivateApt(`${draft}/apt`, signal);
    await apt.update();
    const offer = await offerFor(needs, apt.options);
    reportUnknown(offer, options);
    const earlier = installedPackages().filter((name) => offer.available.includes(name));
    const added = packagesOf(offer).filter((name) => !earlier.includes(name));
    if (added.length === 0) return [];
    await makeInstall([...earlier, ...added], `${draft}/new`, apt, options);
    retireInstall(draft);
    renameSync(`${draft}/new`, installedFolder());
    return added;
  });
}

/** Removes all that `installForUser` has written. Returns false if there was nothing. */
export async function removeUserInstall(options: InstallOptions): Promise<boolean> {
  if (!isFolder(userPackagesFolder())) return false;
  if (!options.dryRun) await withDraft(options, (draft) => Promise.resolve(retireInstall(draft)));
  return true;
}

/** Moves the install out of use in one step. It is deleted with the draft. */
function retireInstall(draft: string): void {
  if (isFolder(installedFolder())) renameSync(installedFolder(), `${draft}/old`);
}

function installedPackages(): string[] {
  const manifest = `${installedFolder()}/${MANIFEST}`;
  return isFile(manifest) ? readText(manifest).trim().split('\n') : [];
}

const packagesOf = ({ wanted, available }: Offer): string[] =>
  unique(
    wanted.flatMap(
      ({ need, name }) =>
        need.librarySet?.flatMap((one) => choosePackage([one], available) ?? []) ?? name,
    ),
  );

async function makeInstall(
  packages: string[],
  folder: string,
  apt: PrivateApt,
  options: InstallOptions,
): Promise<void> {
  const libraries = packages.filter((name) => name.endsWith('-cross'));
  const tools = packages.filter((name) => !libraries.includes(name));
  mkdirSync(folder);
  // The two are kept apart, since clang depends on the host's libgcc and would find that one.
  if (tools.length > 0) {
    await unpack(await apt.download([...tools, 'patchelf'], 'tools'), `${folder}/tools`, options);
    options.say('Pointing the tools at their libraries');
    await relocateTools(`${folder}/tools`, options.signal);
  }
  if (libraries.length > 0) {
    await unpack(await apt.download(libraries, 'libraries'), `${folder}/libraries`, options);
    relocateLibraries(`${folder}/libraries`);
  }
  writeFileSync(`${folder}/${MANIFEST}`, `${packages.join('\n')}\n`);
}

async function unpack(
  archives: string[],
  folder: string,
  { say, signal }: InstallOptions,
): Promise<void> {
  for (const [index, archive] of archives.entries()) {
    const [name] = path.basename(archive).split('_');
    say(`Unpacking ${name} (${index + 1}/${archives.length})`);
    if ((await runAttached(['dpkg-deb', '--extract', archive, folder], { signal })) !== 0) {
      throw new UserError(
        `${name} could not be unpacked, and nothing was installed. Mend what is reported above, and try again.`,
      );
    }
  }
}

/** Gives `work` a new draft folder, once no other setup is at work, and removes it afterwards. */
async function withDraft<T>(
  options: InstallOptions,
  work: (draft: string) => Promise<T>,
): Promise<T> {
  const folder = userPackagesFolder();
  const unlock = await lockUserFolder(options);
  const removeDrafts = (): void => {
    for (const name of readdirSync(folder).filter((one) => one.startsWith('draft-')))
      rmSync(`${folder}/${name}`, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    removeDrafts();
    // The name is new each time, since the apt of a setup that was killed may still be writing.
    const draft = mkdtempSync(`${folder}/draft-`);
    // Under root, apt downloads as another user.
    chmodSync(draft, 0o755);
    return await work(draft);
  } finally {
    removeDrafts();
    for (const one of [folder, path.dirname(folder)])
      if (readdirSync(one).length === 0) rmdirSync(one);
    unlock();
  }
}

async function lockUserFolder({ say, signal }: InstallOptions): Promise<() => void> {
  const folder = userPackagesFolder();
  for (let tries = 0; !signal?.aborted; tries++) {
    const fix = 'Set XDG_DATA_HOME to a folder that you can write to.';
    tryTo(`make ${folder}`, () => mkdirSync(folder, { recursive: true }), fix);
    const unlock = tryLockFolder(folder);
    if (unlock) return unlock;
    if (tries === 0) say('Waiting for another "kit-rt setup --user" to end');
    await sleep(LOCK_POLL_MS);
  }
  throw new Cancelled();
}
