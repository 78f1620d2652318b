import type { Settings } from '../../config/settings.ts';
import { realFolderOf } from '../../host/files/files.ts';
import { shownCommand } from '../../host/inherited.ts';
import { searchPath } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import { keyOf } from '../../model/result.ts';
import type { Variant } from '../../model/variant.ts';
import { packageFlagsOf, requirePackages } from '../../toolchain/packages/manifest.ts';
import type { SourceContext } from '../context.ts';
import { filterFor, launchOf, type JobSource } from '../job.ts';
import type { ConfigRules } from '../rules/config-rules.ts';
import type { Listing, OpenSource, SourceKind } from '../source.ts';
import { PROJECT_HINTS } from './hints.ts';
import { listVariant, type ProjectRun } from './list-variant.ts';
import { TreeOpener } from './open-tree.ts';
import { describeProjectForShards } from './project-shard.ts';
import { watchProject } from './project-watch.ts';
import { projectIn, refuseCaseSettings, type Project } from './project.ts';
import { emptySubmodulesWarning } from './submodules.ts';
import type { BuildSystem } from './system.ts';
import { CoveredPlaces } from './turns/covered-places.ts';
import { Enclosures } from './turns/enclosures.ts';
import { Turns } from './turns/turns.ts';
import { VariantTurn } from './turns/variant-turn.ts';

/** Makes a source of tests from a build system, which gets a build tree for each variant. */
export const treeSourceKind = (system: BuildSystem): SourceKind => ({
  ...system,
  create(settings, folder) {
    const project = projectIn(folder, system, settings);
    refuseCaseSettings(settings);
    return {
      name: `${system.option} ${folder}`,
      isId: () => true,
      open: (context, rules) => openProject(context, rules, project),
      watch: (watchOnly) => watchProject(folder, settings, watchOnly),
    };
  },
});

function openProject(context: SourceContext, rules: ConfigRules, project: Project): OpenSource {
  const { settings, workspace } = context;
  // Otherwise the first tuples would be built before a later one stops the run.
  for (const tuple of settings.tuples) requirePackages(tuple, settings.tuples);
  const opener = new TreeOpener(context, project);
  const warning = emptySubmodulesWarning(opener.sources.repository);
  if (warning) context.warn(warning);
  const source = projectJobSource(settings, project);
  const turns = new Turns(
    settings.plain ? 1 : settings.jobs,
    project.buildJobs,
    () => workspace.isCancelled,
  );
  const enclosures = new Enclosures(workspace, () => {
    const trees = [...run.built.values()].map(({ tree }) => tree.parts.layout.tree);
    const needed = [workspace.scratch, settings.out, ...trees, ...searchPath()].map(realFolderOf);
    return new CoveredPlaces(project.folder, turns.temporaryEntries.folders, needed);
  });
  const run: ProjectRun = { context, rules, project, opener, source, enclosures, built: new Map() };
  const listings: Promise<Listing>[] = [];
  let failure: Error | undefined;

  /** An error ends the run, but no variant may still be at work when that puts the sources back. */
  async function stopOthers(error: Error): Promise<never> {
    if (!failure) turns.dropAll();
    failure ??= error;
    await Promise.allSettled(listings);
    throw failure;
  }

  return {
    list(variant) {
      if (!mayHaveFailed(variant, settings)) return Promise.resolve(NOT_BUILT);
      const turn = new VariantTurn(turns);
      const list = (): Promise<Listing> =>
        failure ? Promise.reject(failure) : listVariant(run, variant, turn);
      const listing = turn.take(list);
      listings.push(listing);
      return listing.catch(stopOthers);
    },
    describeForShards: () => describeProjectForShards(run),
    async vet() {
      const built = (await Promise.all(listings)).filter(({ toolchain }) => toolchain);
      const reasons = built.map(
        ({ tests: [first] }) => first?.isStandIn && first.conditions?.unsupported,
      );
      if (reasons.length > 0 && reasons.every(Boolean)) throw new UserError(`${reasons[0]}.`);
    },
  };
}

/** With `--failed`, a variant on which nothing failed is not even built. */
function mayHaveFailed({ tuple, name }: Variant, { only }: Settings): boolean {
  const ending = keyOf({ case: '', tuple: tuple.name, variant: name });
  return !only || [...only].some((key) => key.endsWith(ending));
}

const NOT_BUILT: Listing = {
  tests: [],
  isPartial: true,
  compiler: undefined,
  jobFor({ key }) {
    throw new Error(`${key.case} was not listed`);
  },
};

const projectJobSource = ({ rerun }: Settings, { system }: Project): JobSource => ({
  selectionOf: ({ found, rerunIds }) =>
    found.isStandIn ? [] : (rerunIds?.() ?? []).flatMap(filterFor),
  runCommands(job, built) {
    if (!built?.file) return [];
    const { program, args, env, unsetEnv = [], cwd = '/', tuple } = launchOf(job, built);
    const changes = [
      ...unsetEnv.flatMap((name) => ['-u', name]),
      ...env.map((pair) => pair.join('=')),
    ];
    const exec = [
      ...rerun.command,
      'exec',
      '--tuple',
      tuple.name,
      ...packageFlagsOf(tuple.packages),
      program,
      ...args,
    ];
    const command = [...(changes.length > 0 ? ['env', ...changes] : []), ...exec];
    return [`(${shownCommand(['cd', cwd])} && ${shownCommand(command)})`];
  },
  hintFor: (job, outcome, result) =>
    Object.values(PROJECT_HINTS)
      .map((giveAdvice) => giveAdvice(job, outcome, system, result))
      .find(Boolean),
});
