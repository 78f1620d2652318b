import { which } from '../../host/process/which.ts';
import { userPackagesFolder } from '../../host/user-packages.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { toolsOfLikelySource } from '../../sources/choose.ts';
import { install } from '../../toolchain/install/apt.ts';
import { installBoardLibraries } from '../../toolchain/install/board-libraries.ts';
import { isKnownUnoffered, rememberUnoffered } from '../../toolchain/install/unoffered.ts';
import {
  groupedNamesOf,
  type InstallOptions,
  type PackageNeed,
} from '../../toolchain/install/offer.ts';
import { installForUser, removeUserInstall } from '../../toolchain/install/user-install.ts';
import { fetchSysroots } from '../../toolchain/packages/fetch.ts';
import { checkUpAll, packagesToInstall } from '../checkups.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { say, warn } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

interface SetupFlags extends Flags {
  yes?: boolean;
  dryRun?: boolean;
  user?: boolean;
  remove?: boolean;
  upgrade?: boolean;
}

export const setup = interruptible(async ({ signal }, flags: SetupFlags) => {
  if (flags.remove && !flags.user)
    throw new UserError('--remove needs --user. kit-rt removes no package of the system.');
  const options = { ...flags, say, signal };
  await (flags.remove ? remove(options) : installMissing(flags, options));
  return 0;
});

async function remove(options: InstallOptions): Promise<void> {
  const folder = userPackagesFolder();
  const removed = options.dryRun ? 'Would remove' : 'Removed';
  if (await removeUserInstall(options)) say(`${removed} ${folder}.`);
  else say(`Nothing is installed in ${folder}.`);
}

async function installMissing(flags: SetupFlags, options: InstallOptions): Promise<void> {
  // The cache is off, so that the probes see the machine as it is and write nothing that stays.
  const settings = settingsFrom([], { ...flags, cache: false });
  const { tuples } = settings;
  const probing = { signal: options.signal, warn };
  // These come first, since the probes of hosted programs use them.
  const fetched = await fetchSysroots(tuples, options);
  const lackedTools = toolsOfLikelySource(settings).filter(({ what }) => !which(what));
  const missing = await packagesToInstall(settings, probing);
  const ofBoards = missing.filter(({ boardLibraries }) => boardLibraries);
  const lacked = [...missing.filter((need) => !ofBoards.includes(need)), ...lackedTools];
  const hopeless = flags.upgrade ? [] : lacked.filter(isKnownUnoffered);
  if (hopeless.length > 0)
    say(
      `Going without ${groupedNamesOf(hopeless).join('; ')}: apt had no package. --upgrade asks again.`,
    );
  const needs = lacked.filter((need) => !hopeless.includes(need));
  const unoffered: PackageNeed[] = [];
  const installed = await (flags.user ? installForUser : install)(needs, {
    ...options,
    onUnoffered: (some) => unoffered.push(...some),
  });
  if (!flags.dryRun) rememberUnoffered(unoffered);
  installed.push(...(await installBoardLibraries(ofBoards, options)));
  const names = tuples.map((tuple) => tuple.name).join(', ');
  const faultyTuples = async (): Promise<string> => {
    const checkups = await checkUpAll(settings, probing);
    const faulty = checkups.filter(({ checks }) => checks.some(({ state }) => state === 'fault'));
    return unique(faulty.map(({ tuple }) => tuple.name)).join(',');
  };
  if (installed.length + fetched.length === 0) {
    const list = needs.some((need) => !need.isOptional) && !flags.dryRun && (await faultyTuples());
    if (!list) return say(`Nothing to install for ${names}.`);
    throw new UserError(
      `apt has nothing to add, yet a probe fails on ${list}. If the tool that "kit-rt doctor --tuple ${list}" names is installed, put its folder on PATH.`,
    );
  }
  if (flags.dryRun) return;
  say('Trying the toolchains');
  const list = await faultyTuples();
  const undo =
    flags.user || installed.length === 0 ? ' "kit-rt setup --user --remove" removes it.' : '';
  say(`Installed what ${names} lacked.${undo}`);
  if (list) warn(`a probe still fails on ${list}. "kit-rt doctor --tuple ${list}" says why.`);
}
