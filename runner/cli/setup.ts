import { lacksOf } from '../build/needs.ts';
import { install } from '../host/apt.ts';
import type { Flags } from './flags.ts';
import { say } from './output.ts';
import { settingsFrom } from './settings.ts';
import { which } from '../host/which.ts';

export async function setup(flags: Flags & { yes?: boolean; dryRun?: boolean }): Promise<number> {
  const { tuples } = await settingsFrom([], flags);
  const needs = tuples
    .flatMap(lacksOf)
    .map((lack) => ({ ...lack, isOptional: ['speed', 'reference'].includes(lack.serves) }));
  // Without apt, only what stops the work is worth an error.
  const wanted = which('apt-get') ? needs : needs.filter((need) => !need.isOptional);
  const packages = await install(wanted, { ...flags, say });
  const names = tuples.map((tuple) => tuple.name).join(', ');
  if (packages.length === 0) say(`Nothing to install for ${names}.`);
  else if (!flags.dryRun) say(`Installed what ${names} lacked.`);
  return 0;
}
