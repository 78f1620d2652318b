// Matches what is needed with what apt offers. Installing for the system and for one user share it.
import { outputLinesOf } from '../../host/process/spawn.ts';
import { groupBy, unique } from '../../model/collections.ts';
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
  /**
   * For one of a tuple's libraries, the packages of them all. A compiler looks for them in one
   * place, so a user's folder must hold the whole set.
   */
  librarySet?: string[];
}

export interface InstallOptions {
  /** Do not ask for confirmation, even on a terminal. */
  yes?: boolean;
  dryRun?: boolean;
  signal?: AbortSignal;
  say: (line: string) => void;
  /** Is told of the optional needs that apt is sure to have no package for. */
  onUnoffered?: (needs: PackageNeed[]) => void;
}

export interface Offer {
  /** The names of all the packages that apt has. */
  available: string[];
  /** The needs that apt has a package for, unless the system has installed it. */
  wanted: { need: PackageNeed; name: string }[];
  /** The needs that apt has no package for. */
  unknown: PackageNeed[];
}

export function choosePackage(choices: string[], available: string[]): string | undefined {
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

export const namesOfNeeds = (needs: PackageNeed[]): string[] =>
  unique(needs.map(({ what }) => what));

/** Names the needs in few lines, such as `glibc for mips-linux-gnu, s390x-linux-gnu`. */
export function groupedNamesOf(needs: PackageNeed[]): string[] {
  const parts = namesOfNeeds(needs).map((name) => name.split(' for '));
  return Array.from(
    groupBy(parts, ([thing]) => thing ?? ''),
    ([thing, group]) =>
      [thing, group.flatMap(([, target]) => target ?? []).join(', ')].filter(Boolean).join(' for '),
  );
}

const requiredOf = (needs: PackageNeed[]): string[] =>
  namesOfNeeds(needs.filter((need) => !need.isOptional));

export async function offerFor(needs: PackageNeed[], aptOptions: string[] = []): Promise<Offer> {
  const [names, staticQemu, statuses] = await Promise.all([
    outputLinesOf('apt-cache', [...aptOptions, 'pkgnames']),
    outputLinesOf('apt-cache', [...aptOptions, 'show', '--no-all-versions', 'qemu-user-static']),
    outputLinesOf('dpkg-query', ['-W', '-f', '${db:Status-Status}:${Package}\n']),
  ]);
  // Where qemu-user is static itself, qemu-user-static only adds handlers for the whole system.
  const isEmpty = staticQemu.some((line) => /^Depends:.*\bqemu-user\b/.test(line));
  const available = names.filter((name) => !(isEmpty && name === 'qemu-user-static'));
  const chosen = needs.map((need) => ({ need, name: choosePackage(need.choices, available) }));
  return {
    available,
    wanted: chosen.flatMap(({ need, name }) =>
      name === undefined || statuses.includes(`installed:${name}`) ? [] : { need, name },
    ),
    unknown: chosen.filter(({ name }) => name === undefined).map(({ need }) => need),
  };
}

/** Refuses to go on if apt has no package for a required need, and mentions the optional ones. */
export function reportUnknown(
  { unknown, available }: Offer,
  { say, onUnoffered }: InstallOptions,
): void {
  const required = requiredOf(unknown);
  if (required.length > 0) {
    throw new UserError(
      `apt has no package for ${required.join(', ')}. Check that "apt-get update" works and, on Ubuntu, that "universe" is enabled; or install by hand.`,
    );
  }
  if (unknown.length > 0)
    say(`Going without ${groupedNamesOf(unknown).join('; ')}: apt has no package.`);
  // If the mirror has failed, apt knows no compiler either.
  if (available.includes('clang')) onUnoffered?.(unknown);
}

export function explainWithoutApt(needs: PackageNeed[], { say }: InstallOptions): never[] {
  if (requiredOf(needs).length > 0) {
    throw new UserError(
      `this system has no apt. Install these with its own package manager, or use the Docker image:\n  ${namesOfNeeds(needs).join('\n  ')}`,
    );
  }
  say(`Going without ${namesOfNeeds(needs).join(', ')}: this system has no apt.`);
  return [];
}

export async function confirm(question: string, { yes }: InstallOptions): Promise<void> {
  const output = [process.stdout, process.stderr].find((stream) => stream.isTTY);
  if (yes || !process.stdin.isTTY || !output) return;
  const { createInterface } = process.getBuiltinModule('node:readline');
  const terminal = createInterface({ input: process.stdin, output });
  const answer = await new Promise<string>((resolve) => {
    // Ctrl-C and Ctrl-D close the terminal, and leave the question unanswered.
    terminal.once('close', () => resolve('n')).question(`${question} [Y/n] `, resolve);
  });
  terminal.close();
  if (!/^\s*(y|yes)?\s*$/i.test(answer)) throw new UserError('nothing was installed.');
}
