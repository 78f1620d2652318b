// `setup --user`. Each install takes the place of the one before, so all of its packages are of one age.
import { mkdirSync, writeFileSync } from 'node:fs';
import { isFile, isFolder, namesIn, readText } from '../../host/files/files.ts';
import { which } from '../../host/process/which.ts';
import { installedFolder, userPackagesFolder } from '../../host/user-packages.ts';
import { unique } from '../../model/collections.ts';
import { moveIntoUse, retire, withDraft } from './draft.ts';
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
import { unpack } from './unpack.ts';

/** This file of an install lists the packages that were asked for, one on each line. */
const MANIFEST = 'packages.txt';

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
    moveIntoUse(`${draft}/new`, installedFolder(), draft);
    return added;
  });
}

/** Removes all that `setup` has put in the user's folder. Returns false if there was nothing. */
export async function removeUserInstall(options: InstallOptions): Promise<boolean> {
  const folder = userPackagesFolder();
  if (!isFolder(folder)) return false;
  if (options.dryRun) return true;
  return withDraft(options, (draft) => {
    for (const one of namesIn(folder).map((name) => `${folder}/${name}`))
      if (one !== draft) retire(one, draft);
    return Promise.resolve(true);
  });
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
    // The host's C library works only with its own loader, and programs get the system's loader.
    const archives = await apt.download([...tools, 'patchelf'], 'tools', ['libc6']);
    await unpack(archives, `${folder}/tools`, options);
    options.say('Pointing the tools at their libraries');
    await relocateTools(`${folder}/tools`, options.signal);
  }
  if (libraries.length > 0) {
    await unpack(
      await apt.download(libraries, 'libraries', ['libc6']),
      `${folder}/libraries`,
      options,
    );
    relocateLibraries(`${folder}/libraries`);
  }
  writeFileSync(`${folder}/${MANIFEST}`, `${packages.join('\n')}\n`);
}
