import { execa } from 'execa';
import { createInterface } from 'node:readline/promises';
import { UserError } from '../model/errors.ts';
import { escapePattern, unique } from '../model/words.ts';
import { runAttached } from './process.ts';
import { which } from './which.ts';

/** Something to install. The first of `choices` that apt has is taken; `*` is the highest number. */
export interface Need {
  what: string;
  choices: string[];
  /** Go on without it where apt does not have it. */
  isOptional?: boolean;
}

export interface InstallOptions {
  /** Do not ask, even on a terminal. */
  yes?: boolean;
  dryRun?: boolean;
  say: (line: string) => void;
}

export function choosePackage({ choices }: Need, available: string[]): string | undefined {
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

/** Installs what is needed through apt. Gives the packages, which is none if all are there already. */
export async function install(needs: Need[], options: InstallOptions): Promise<string[]> {
  const { say, dryRun } = options;
  if (needs.length === 0) return [];
  if (!which('apt-get')) {
    const list = unique(needs.map((need) => `  ${need.what}`)).join('\n');
    throw new UserError(
      `this system has no apt. Install these with its own package manager, or use the Docker image:\n${list}`,
    );
  }
  let available = await listPackages(['apt-cache', 'pkgnames']);
  const isUnknown = (need: Need): boolean => choosePackage(need, available) === undefined;
  // Without package lists, apt knows only what is installed.
  const listsLookEmpty =
    !available.includes('qemu-user-binfmt') ||
    needs.some((need) => isUnknown(need) && !need.isOptional);
  if (listsLookEmpty && !dryRun) {
    say(`Missing: ${unique(needs.map((need) => need.what)).join(', ')}.`);
    await confirm("Update apt's package lists to look for them?", options);
    await apt(['update']);
    available = await listPackages(['apt-cache', 'pkgnames']);
  }
  const unknown = unique(
    needs.filter((need) => isUnknown(need) && !need.isOptional).map((need) => need.what),
  );
  if (unknown.length > 0) {
    throw new UserError(
      `apt has no package for ${unknown.join(', ')}. Run "apt-get update", enable Ubuntu's "universe", or install by hand.`,
    );
  }

  const statuses = await listPackages([
    'dpkg-query',
    '-W',
    '-f',
    '${db:Status-Status}:${Package}\n',
  ]);
  const packages = unique(needs.flatMap((need) => choosePackage(need, available) ?? [])).filter(
    (name) => !statuses.includes(`installed:${name}`),
  );
  if (packages.length === 0) return [];
  say(`${dryRun ? 'Would install' : 'Installing'} with apt: ${packages.join(' ')}`);
  if (dryRun) return packages;
  await confirm('Go ahead?', options);
  if (!listsLookEmpty) await apt(['update']);
  await apt(['install', '--yes', '--no-install-recommends', ...packages]);
  return packages;
}

async function listPackages([file = '', ...args]: string[]): Promise<string[]> {
  const { stdout } = await execa(file, args, { reject: false, lines: true, stdin: 'ignore' });
  return stdout;
}

async function confirm(question: string, { yes }: InstallOptions): Promise<void> {
  if (yes || !process.stdin.isTTY || !process.stdout.isTTY) return;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [Y/n] `).catch(() => 'n');
  terminal.close();
  if (!/^\s*(y|yes)?\s*$/i.test(answer)) throw new UserError('nothing was installed.');
}

async function apt(args: string[]): Promise<void> {
  const isRoot = process.getuid?.() === 0;
  const command = ['apt-get', '-q', ...args];
  if (!isRoot && !which('sudo')) {
    throw new UserError(
      `installing takes root, and there is no sudo. Run this as root: ${command.join(' ')}`,
    );
  }
  const status = await runAttached([
    ...(isRoot ? [] : ['sudo']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    ...command,
  ]);
  // One unreachable source fails an update, and the others may well do.
  if (status !== 0 && args[0] !== 'update') {
    throw new UserError(
      `"${command.join(' ')}" failed with status ${status}. Mend what it reports above, and try again.`,
    );
  }
}
