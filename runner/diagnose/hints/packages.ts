// The parts of hints that lead to the option `packages`.
import { CONFIG_NAME } from '../../config/open-config.ts';
import { flagOf, type OptionKey } from '../../config/options.ts';
import { isFile } from '../../host/files/files.ts';
import type { MissingPart } from '../../model/outcome.ts';
import { unique } from '../../model/collections.ts';
import { missingPartsIn } from '../../model/text/build-messages.ts';
import { joinWords } from '../../model/text/words.ts';
import { hasOwnLibraries, libraryFolderOf, type Tuple } from '../../model/tuple.ts';
import { findPackage, type FoundPackage } from '../../toolchain/packages/find-package.ts';
import { fetchedVersionsOf } from '../../toolchain/packages/manifest.ts';
import { hasRelease } from '../../toolchain/packages/releases.ts';
import { anyHasText } from './imports.ts';
import type { HintSubject, Symptoms } from './symptoms.ts';

const MOST_LOOKED_UP = 4;

/** Any package would do, since each sysroot has a whole C library. */
export const WHOLE_LIBC = 'libc6-dev';
const ALL_LOCALES = 'locales-all';

export const takesPackages = (tuple: Tuple): boolean =>
  hasRelease(tuple) && !hasOwnLibraries(tuple) && !tuple.muslFormOf;

export function missingPartsOf({ outcome, test }: HintSubject): MissingPart[] {
  if (outcome.kind !== 'not-built' || test.mode !== 'hosted') return [];
  return outcome.missing ?? missingPartsIn(outcome.diagnostics);
}

/** Says how to add a package to those that the run has. */
export function adviceToAdd(name: string, { settings }: HintSubject): string {
  const names = unique([...settings.packages, name]);
  const isFlag = (key: OptionKey): boolean =>
    settings.writings(key).some(({ isInConfig }) => !isInConfig);
  const flags = (['config', 'packagesRelease'] as const)
    .filter(isFlag)
    .flatMap((key) => [flagOf(key) ?? '', settings[key] ?? '']);
  const tuples = settings.tuples.map((one) => one.name).join(',');
  const setup = `kit-rt ${joinWords(['setup', '--tuple', tuples, ...flags])}`;
  if (isFlag('packages')) return `pass --packages ${names.join(',')}, first to "${setup}"`;
  const line = `"packages": [${names.map((one) => `"${one}"`).join(', ')}]`;
  return `put ${line} in ${settings.config ?? CONFIG_NAME}, and run "${setup}"`;
}

/** Finds a package that has what the build lacks, and that the run does not have yet. */
export async function packageWithMissingPart(
  subject: HintSubject,
): Promise<(FoundPackage & { part: MissingPart }) | undefined> {
  const { tuple, toolRunner, outcome } = subject;
  if (outcome.kind !== 'not-built') return undefined;
  for (const part of missingPartsOf(subject).slice(0, MOST_LOOKED_UP)) {
    const found = await findPackage(toolRunner, part);
    // A header in quotes is most likely the project's own, whatever its name is like.
    const mayBeOwn = part.kind === 'header' && outcome.diagnostics.includes(`"${part.name}"`);
    const isThere = found && fetchedVersionsOf(tuple)?.versions[found.name] !== undefined;
    if (found && !isThere && (found.isSure || !mayBeOwn)) return { ...found, part };
  }
  return undefined;
}

export const shownPart = ({ kind, name }: MissingPart): string =>
  kind === 'library' ? `lib${name}` : name;

/** Gives a library that a static link has not found, if the packages have it as a shared one. */
export function sharedOnlyLibraryOf(subject: HintSubject): MissingPart | undefined {
  const { tuple, test, retry } = subject;
  if (!tuple.packages || !retry || test.sources.isDynamic) return undefined;
  const folder = `${tuple.packages.root}/${libraryFolderOf(tuple)}`;
  return missingPartsOf(subject).find(
    ({ kind, name }) => kind === 'library' && isFile(`${folder}/lib${name}.so`),
  );
}

/** Whether the test's programs use Debian's cross C library, which has no character sets or locales. */
export const hasCrossLibc = ({ tuple, launch }: HintSubject): boolean =>
  takesPackages(tuple) && !tuple.packages && launch?.executor.libraryRoot !== undefined;

export function localeAdvice(subject: HintSubject): string {
  const { tuple } = subject;
  if (tuple.packages) return adviceToAdd(ALL_LOCALES, subject);
  if (takesPackages(tuple))
    return `for C.UTF-8, ${adviceToAdd(WHOLE_LIBC, subject)}. The package ${ALL_LOCALES} has all the others`;
  return `make it with localedef${tuple.traits.includes('big-endian') ? ' --big-endian' : ''}, and name its folder in the variable LOCPATH`;
}

/** Many programs call `setlocale` and work in any locale, so one must also be named. */
export function namesLocale({ projectFiles, subject }: Symptoms): boolean {
  const name = /\b(?:C|[a-z]{2}_[A-Z]{2})\.(?:UTF|utf)-?8/;
  const isInEnv = subject.test.invocation.env.some(([, value]) => name.test(value));
  return projectFiles.length > 0 && (isInEnv || anyHasText(projectFiles, name));
}
