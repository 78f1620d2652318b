import { realpathSync } from 'node:fs';
import path from 'node:path';
import { flagOf, type Options } from '../config/options.ts';
import type { Settings } from '../config/settings.ts';
import { listOf } from '../config/values.ts';
import { existingFolder } from '../host/files/existing.ts';
import { isFile } from '../host/files/files.ts';
import { unique } from '../model/collections.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import { isCompiled } from '../model/text/language.ts';
import type { PackageNeed } from '../toolchain/install/offer.ts';
import { casePathsOf, namedPathsIn } from './cases/case-paths.ts';
import { casesSource } from './cases/cases.ts';
import { CMAKE } from './cmake/cmake.ts';
import { MESON } from './meson/meson.ts';
import type { SourceKind, TestSource } from './source.ts';
import { treeSourceKind } from './tree/tree-source.ts';

/** Every source of tests but cases, which run when no option names one of these. */
export const SOURCE_KINDS: SourceKind[] = [treeSourceKind(CMAKE), treeSourceKind(MESON)];

/** The kind of source that this folder is, if any. */
export const sourceKindIn = (folder: string): SourceKind | undefined =>
  SOURCE_KINDS.find(({ file }) => isFile(path.join(folder, file)));

/** Gives the source that the settings name. Throws if they do not go together. */
export function chooseSource(settings: Settings): TestSource {
  const named = namedSource(settings);
  // The config's preset is for the config's project, which a flag or a path may hide.
  const isHidden = named?.kind.option !== 'cmake' && settings.writings('cmake').length > 0;
  const preset = settings.writings('preset').find(({ isInConfig }) => !isInConfig || !isHidden);
  if (preset && named?.kind.option !== 'cmake')
    throw new UserError(
      `${preset.origin} is for a CMake project. Name one with --cmake, or drop it.`,
    );
  return named ? named.kind.create(settings, named.folder) : casesSource(settings);
}

/** A flag hides the config's source, and so do cases on the command line. */
function namedSource(settings: Settings): { kind: SourceKind; folder: string } | undefined {
  const { writings, bundled } = settings;
  const all = SOURCE_KINDS.flatMap((kind) =>
    writings(kind.option).map((one) => ({ ...one, kind })),
  );
  const namesCases = bundled || namedPathsIn(settings).length > 0;
  const flagged = all.filter(({ isInConfig }) => !isInConfig);
  const [first, other] = flagged.length > 0 || namesCases ? flagged : all;
  if (!first) return undefined;
  const { kind, origin, base, value, isInConfig } = first;
  if (other) throw new UserError(`${origin} cannot go with ${other.origin}. Keep one of them.`);
  const hasCasesBeside = [...writings('cases'), ...writings('programs')].some(
    (one) => one.isInConfig,
  );
  if (namesCases || (isInConfig && hasCasesBeside))
    throw new UserError(
      `${origin} runs the project's own tests, and cannot go with cases. Drop one of them; --filter chooses among the project's tests.`,
    );
  return { kind, folder: withErrorPrefix(origin, () => folderFor(kind, base, value as string)) };
}

function folderFor({ file }: SourceKind, base: string, name: string): string {
  const named = path.basename(name) === file ? path.dirname(name) : name;
  const folder = realpathSync(existingFolder(base, named));
  if (isFile(path.join(folder, file))) return folder;
  const other = sourceKindIn(folder);
  const fix = other ? `Use ${flagOf(other.option)}.` : `Name the source folder that has one.`;
  throw new UserError(`there is no ${file} in ${folder}. ${fix}`);
}

export const namesSource = (options: Options): boolean =>
  SOURCE_KINDS.some(({ option }) => options[option] !== undefined);

/** Throws unless the run is of cases, for the commands that build one in their own way. */
export function requireCases(settings: Settings, refusal: string): void {
  if (namedSource(settings)) throw new UserError(refusal);
}

/** The commands that `kit-rt test` is likely to need here. With no config, a build file tells. */
export function toolsOfLikelySource(settings: Settings): PackageNeed[] {
  const { configFile, root } = settings;
  const kind = namedSource(settings)?.kind ?? (configFile ? undefined : sourceKindIn(root));
  return kind?.tools ?? [];
}

/** A project's owner who types a bare `kit-rt test` most likely wants the project's own tests. */
export function hintAtOtherSource(settings: Settings): string | undefined {
  const kind = namedSource(settings) ? undefined : sourceKindIn(settings.cwd);
  if (!kind) return undefined;
  const { hasNamedPaths, isBundledByDefault } = casePathsOf(settings);
  if (hasNamedPaths || (settings.configFile !== undefined && !isBundledByDefault)) return undefined;
  return `this is a ${kind.title} project. "kit-rt test ${flagOf(kind.option)} ." runs its own tests.`;
}

/**
 * The files that `--failed` must name in order to find these failures again, since the last run may
 * have named its cases. It is undefined if they are not cases, or if the options name some.
 */
export function filesToRerun(
  options: Options,
  last: Options,
  failures: Result[],
): string[] | undefined {
  const files = unique(failures.map(({ file }) => file));
  const isNamed = options.bundled || listOf(options.cases).length > 0;
  return isNamed || namesSource(last) || !files.every(isCompiled) ? undefined : files;
}
