import { install } from '../../toolchain/install/apt.ts';
import { packagesToInstall } from '../../toolchain/install/needs.ts';
import type { Flags } from '../flags.ts';
import { say } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

export async function setup(flags: Flags & { yes?: boolean; dryRun?: boolean }): Promise<number> {
  const { tuples } = await settingsFrom([], flags);
  const packages = await install(packagesToInstall(tuples), { ...flags, say });
  const names = tuples.map((tuple) => tuple.name).join(', ');
  if (packages.length === 0) say(`Nothing to install for ${names}.`);
  else if (!flags.dryRun) say(`Installed what ${names} lacked.`);
  return 0;
}
