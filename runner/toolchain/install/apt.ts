import { createInterface } from 'node:readline';
import { outputLinesOf, runAttached } from '../../host/process/spawn.ts';
import { which } from '../../host/process/which.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { escapePattern } from '../../model/text/words.ts';

/**
 * Something to install. The first of `choices` that apt has is used. A `*` in a name stands for a
 * version number, and the highest one available is taken.
 */
export interface PackageNeed {
  what: string;
  choices: string[];
  /** If apt has no package for this, carry on without it. */
  isOptional?: boolean;
}

export interface InstallOptions {
  /** Do not ask for confirmation, even on a terminal. */
  yes?: boolean;
  dryRun?: boolean;
  say: (line: string) => void;
}

export function choosePackage({ choices }: PackageNeed, available: string[]): string | undefined {
  for (const choice of choices) {
    const pattern = new RegExp(`^${escapePattern(choice).replace('\\*', '(\\d+)')}$`);
    const numberOf = (name: string): number => Number(pattern.exec(name)?.[1] ?? 0);
    const [best] = available
      .filter((name) => pattern.test(name))
      .toSorted((a, b) => numberOf(b) - numberOf(a));
    if (best) return best;
  }
  return undefined;
}

const namesOf = (needs: PackageNeed[]): string[] => unique(needs.map((need) => need.what));

/**
 * Installs what is needed through apt. Returns the packages that it installed, or would install in
 * a dry run.
 */
export async function install(needs: PackageNeed[], options: InstallOptions): Promise<string[]> {
  const { say, dryRun } = options;
  if (needs.length === 0) return [];
  if (!which('apt-get')) return explainWithoutApt(needs, options);

  let offer = await offerFor(needs);
  const mustUpdate = offer.unknown.some((need) => !need.isOptional) || !(await hasPackageLists());
  if (mustUpdate) {
    say(`Missing: ${namesOf(needs).join(', ')}.`);
    if (dryRun) {
      throw new UserError('apt cannot name the packages yet. Run "apt-get update" and try again.');
    }
    const update = asRoot(['update']);
    await confirm("Update apt's package lists to look for them?", options);
    // The status is ignored: one unreachable source fails an update, but the others may be enough.
    await runAttached(update);
    offer = await offerFor(needs);
  }

  const { packages, unknown } = offer;
  const required = namesOf(unknown.filter((need) => !need.isOptional));
  if (required.length > 0) {
    throw new UserError(
      `apt has no package for ${required.join(', ')}. Check that "apt-get update" works and, on Ubuntu, that "universe" is enabled; or install by hand.`,
    );
  }
  if (unknown.length > 0) say(`Going without ${namesOf(unknown).join(', ')}: apt has no package.`);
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
  if (!mustUpdate) await runAttached(asRoot(['update']));
  const status = await runAttached(command);
  if (status === 0) return packages;
  throw new UserError(
    `apt-get failed with status ${status}. Mend what it reports above, and try again.`,
  );
}

function explainWithoutApt(needs: PackageNeed[], { say }: InstallOptions): never[] {
  const required = namesOf(needs.filter((need) => !need.isOptional));
  if (required.length > 0) {
    throw new UserError(
      `this system has no apt. Install these with its own package manager, or use the Docker image:\n  ${required.join('\n  ')}`,
    );
  }
  say(`Going without ${namesOf(needs).join(', ')}: this system has no apt.`);
  return [];
}

/** Finds the packages that are still to be installed, and the needs that apt has no package for. */
async function offerFor(
  needs: PackageNeed[],
): Promise<{ packages: string[]; unknown: PackageNeed[] }> {
  const [available, statuses] = await Promise.all([
    outputLinesOf('apt-cache', ['pkgnames']),
    outputLinesOf('dpkg-query', ['-W', '-f', '${db:Status-Status}:${Package}\n']),
  ]);
  const chosen = needs.map((need) => choosePackage(need, available));
  return {
    packages: unique(chosen.flatMap((name) => name ?? [])).filter(
      (name) => !statuses.includes(`installed:${name}`),
    ),
    unknown: needs.filter((_, at) => chosen[at] === undefined),
  };
}

/** Without package lists, as in most container images, apt knows only the installed packages. */
const hasPackageLists = async (): Promise<boolean> =>
  (await outputLinesOf('apt-get', ['indextargets'])).includes('Created-By: Packages');

async function confirm(question: string, { yes }: InstallOptions): Promise<void> {
  const output = [process.stdout, process.stderr].find((stream) => stream.isTTY);
  if (yes || !process.stdin.isTTY || !output) return;
  const terminal = createInterface({ input: process.stdin, output });
  const answer = await new Promise<string>((resolve) => {
    // Ctrl-C and Ctrl-D close the terminal, and leave the question unanswered.
    terminal.once('close', () => resolve('n')).question(`${question} [Y/n] `, resolve);
  });
  terminal.close();
  if (!/^\s*(y|yes)?\s*$/i.test(answer)) throw new UserError('nothing was installed.');
}

function asRoot(args: string[]): string[] {
  // Wait for the dpkg lock, since apt is often already running on a machine that has just booted.
  const options = ['-q', '-o', 'DPkg::Lock::Timeout=300'];
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', ...options, ...args];
  if (process.getuid?.() === 0) return command;
  if (which('sudo')) return ['sudo', ...command];
  throw new UserError(
    `installing takes root, and there is no sudo. Run this as root, then try again: apt-get ${args.join(' ')}`,
  );
}
