import { outputLinesOf, runAttached } from '../../host/process/spawn.ts';
import { which } from '../../host/process/which.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import {
  confirm,
  explainWithoutApt,
  namesOfNeeds,
  offerFor,
  reportUnknown,
  type InstallOptions,
  type PackageNeed,
} from './offer.ts';

/**
 * Installs what is needed through apt. Returns the packages that it installed, or would install in
 * a dry run.
 */
export async function install(needs: PackageNeed[], options: InstallOptions): Promise<string[]> {
  const { say, dryRun, signal } = options;
  if (needs.length === 0) return [];
  if (!which('apt-get')) return explainWithoutApt(needs, options);

  let offer = await offerFor(needs);
  const mustUpdate = offer.unknown.some((need) => !need.isOptional) || !(await hasPackageLists());
  if (mustUpdate) {
    say(`Missing: ${namesOfNeeds(needs).join(', ')}.`);
    if (dryRun) {
      throw new UserError('apt cannot name the packages yet. Run "apt-get update" and try again.');
    }
    const update = asRoot(['update']);
    await confirm("Update apt's package lists to look for them?", options);
    // The status is ignored: one unreachable source fails an update, but the others may be enough.
    await runAttached(update, { signal });
    offer = await offerFor(needs);
  }

  reportUnknown(offer, options);
  const packages = unique(offer.wanted.map(({ name }) => name));
  if (packages.length === 0) return [];
  say(`${dryRun ? 'Would install' : 'Installing'} with apt: ${packages.join(' ')}`);
  if (dryRun) return packages;

  // `--no-remove` keeps apt from removing one of the user's packages to resolve a conflict, such as
  // that between gcc-multilib and the cross compilers.
  const command = asRoot([
    'install',
    '--yes',
    '--no-install-recommends',
    '--no-remove',
    ...packages,
  ]);
  await confirm('Go ahead?', options);
  // Update first, because old package lists can name files that the mirrors no longer have.
  if (!mustUpdate) await runAttached(asRoot(['update']), { signal });
  const status = await runAttached(command, { signal });
  if (status === 0) return packages;
  throw new UserError(
    `apt-get failed with status ${status}. Mend what it reports above and try again, or install without root by "kit-rt setup --user".`,
  );
}

/** Without package lists, as in most container images, apt knows only the installed packages. */
const hasPackageLists = async (): Promise<boolean> =>
  (await outputLinesOf('apt-get', ['indextargets'])).includes('Created-By: Packages');

export const canBeRoot = (): boolean => process.getuid?.() === 0 || which('sudo') !== undefined;

function asRoot(args: string[]): string[] {
  // Wait for the dpkg lock, since apt is often already running on a machine that has just booted.
  const options = ['-q', '-o', 'DPkg::Lock::Timeout=300'];
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', ...options, ...args];
  if (canBeRoot()) return process.getuid?.() === 0 ? command : ['sudo', ...command];
  throw new UserError(
    `installing takes root, and there is no sudo. "kit-rt setup --user" installs the toolchains without root. Or run this as root, then try again: apt-get ${args.join(' ')}`,
  );
}
