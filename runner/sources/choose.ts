import { realpathSync } from 'node:fs';
import path from 'node:path';
import { flagOf, type OptionKey, type Options } from '../config/options.ts';
import type { Settings } from '../config/settings.ts';
import { listOf } from '../config/values.ts';
import { existingFolder } from '../host/files/existing.ts';
import { unique } from '../model/collections.ts';
import { UserError, withErrorPrefix } from '../model/errors.ts';
import type { Result } from '../model/result.ts';
import { isCompiled } from '../model/text/language.ts';
import { joinWords } from '../model/text/words.ts';
import type { PackageNeed } from '../toolchain/install/offer.ts';
import { AUTOTOOLS } from './autotools/autotools.ts';
import { casePathsOf, namedPathsIn } from './cases/case-paths.ts';
import { casesSource } from './cases/cases.ts';
import { CMAKE } from './cmake/cmake.ts';
import { buildFileIn, findProject, type FoundProject } from './find-project.ts';
import { MAKE } from './make/make.ts';
import { MESON } from './meson/meson.ts';
import type { SourceKind, TestSource } from './source.ts';
import { treeSourceKind } from './tree/tree-source.ts';

/** Every source of tests but cases, which run when no option names one of these. */
export const SOURCE_KINDS: SourceKind[] = [CMAKE, MESON, AUTOTOOLS, MAKE].map(treeSourceKind);

/** The kind of source that this folder is, if any. */
const sourceKindIn = (folder: string): SourceKind | undefined =>
  SOURCE_KINDS.find((kind) => buildFileIn(folder, kind));

/** The options that only some kinds of project take. */
const OWN_OPTIONS: [OptionKey, OptionKey[]][] = [
  ['preset', ['cmake']],
  ['configureArgs', ['autotools']],
  ['makeTarget', ['make', 'autotools']],
  ['makeCommand', ['make', 'autotools']],
];

/** Gives the source that the settings name, or else the one that is here. Throws if they do not go with it. */
export function chooseSource(settings: Settings): TestSource {
  const project = namedSource(settings) ?? unnamedProject(settings);
  refuseOthersOptions(settings, project?.kind);
  return project ? project.kind.create(settings, project.folder) : casesSource(settings);
}

/** Throws if the settings name a source that they do not go with. It looks for no project. */
export function checkNamedSource(settings: Settings): void {
  if (namedSource(settings)) chooseSource(settings);
}

function refuseOthersOptions({ writings }: Settings, kind: SourceKind | undefined): void {
  for (const [key, owners] of OWN_OPTIONS) {
    if (kind && owners.includes(kind.option)) continue;
    // The config's value is for the config's project, which a flag or a path may hide.
    const isHidden =
      owners.some((owner) => writings(owner).length > 0) || writings('cases').length > 0;
    const given = writings(key).find(({ isInConfig }) => !isInConfig || !isHidden);
    const [owner] = SOURCE_KINDS.filter(({ option }) => option === owners[0]);
    if (given && owner)
      throw new UserError(
        `${given.origin} is for ${owner.title.startsWith('A') ? 'an' : 'a'} ${owner.title} project. Name one with ${flagOf(owner.option)}, or drop it.`,
      );
  }
}

/** Looks for a project, if the bundled suite would otherwise run for want of anything else. */
function unnamedProject(settings: Settings): FoundProject | undefined {
  const { root, sources, writings } = settings;
  if (sources.length > 0 || !casePathsOf(settings).isBundledByDefault) return undefined;
  // An option of one kind's own says which is meant.
  const given = OWN_OPTIONS.filter(([key]) => writings(key).length > 0);
  const kinds = SOURCE_KINDS.filter(({ option }) =>
    given.every(([, owners]) => owners.includes(option)),
  );
  return findProject(root, kinds);
}

/** A flag hides the config's source, and so do cases on the command line. */
function namedSource(settings: Settings): FoundProject | undefined {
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

function folderFor(kind: SourceKind, base: string, name: string): string {
  const named = kind.files.includes(path.basename(name)) ? path.dirname(name) : name;
  const folder = realpathSync(existingFolder(base, named));
  if (buildFileIn(folder, kind)) return folder;
  const other = sourceKindIn(folder);
  const fix = other ? `Use ${flagOf(other.option)}.` : `Name the source folder that has one.`;
  throw new UserError(`there is no ${kind.files.at(-1)} in ${folder}. ${fix}`);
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
  const kind = configFile ? undefined : sourceKindIn(root);
  const project =
    namedSource(settings) ?? unnamedProject(settings) ?? (kind && { kind, folder: root });
  return project
    ? [...project.kind.tools, ...(project.kind.moreToolsFor?.(project.folder) ?? [])]
    : [];
}

/** Says which project a run has taken, if nothing named it, or that there is one beside the cases. */
export function noteOnSource(settings: Settings): string | undefined {
  if (namedSource(settings)) return undefined;
  const flagFor = ({ kind, folder }: FoundProject): string =>
    joinWords([flagOf(kind.option) ?? '', path.relative(settings.cwd, folder) || '.']);
  const taken = unnamedProject(settings);
  if (taken) return `testing this ${taken.kind.title} project, as with ${flagFor(taken)}`;
  const kind = sourceKindIn(settings.cwd);
  if (!kind || casePathsOf(settings).hasNamedPaths || settings.configFile !== undefined)
    return undefined;
  return `hint: this is a ${kind.title} project. "kit-rt test ${flagFor({ kind, folder: settings.cwd })}" runs its own tests.`;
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
