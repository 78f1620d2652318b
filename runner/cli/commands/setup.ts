import { buildSystemIn } from '../../config/project-build.ts';
import { install } from '../../toolchain/install/apt.ts';
import { missingBuildTools, packagesToInstall } from '../../toolchain/install/needs.ts';
import type { Flags } from '../flags.ts';
import { say } from '../output.ts';
import { settingsFrom } from '../settings-from-flags.ts';

export async function setup(flags: Flags & { yes?: boolean; dryRun?: boolean }): Promise<number> {
  const { tuples, project, root, configFile } = await settingsFrom([], flags);
  // With no config, a build file here says what "kit-rt test" is likely to be asked for.
  const system = project?.system ?? (configFile === undefined ? buildSystemIn(root) : undefined);
  const packages = await install([...packagesToInstall(tuples), ...missingBuildTools(system)], {
    ...flags,
    say,
  });
  const names = tuples.map((tuple) => tuple.name).join(', ');
  if (packages.length === 0) say(`Nothing to install for ${names}.`);
  else if (!flags.dryRun) say(`Installed what ${names} lacked.`);
  return 0;
}
