import path from 'node:path';
import type { Build, Program } from '../../build/build.ts';
import { frameworksIn } from '../../frameworks/signatures.ts';
import { realFileOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { BUILD_RESULT_ID } from '../../model/result.ts';
import { NO_CONDITIONS } from '../../model/test.ts';
import { whyNoLibc } from '../../model/tuple.ts';
import type { Variant } from '../../model/variant.ts';
import type { SourceContext } from '../context.ts';
import { whyCpuIsForeign } from '../cpus.ts';
import type { Job, JobSource, SkippedJob } from '../job.ts';
import type { ConfigRules } from '../rules/config-rules.ts';
import type { FoundTest } from '../rules/found-test.ts';
import type { Selected } from '../rules/selected.ts';
import type { Listing } from '../source.ts';
import { buildVariant, type BuiltVariant } from './build-variant.ts';
import { noTestsMessage } from './no-tests.ts';
import type { TreeOpener } from './open-tree.ts';
import { projectCodeOf } from './project-code.ts';
import type { Project } from './project.ts';
import { withFreshAttempts } from './tests/fresh-attempts.ts';
import { Lingerers } from './tests/lingerers.ts';
import type { ListedTest } from './tests/listing.ts';
import { openTallies } from './tests/project-counts.ts';
import { projectExecutor } from './tests/project-executor.ts';
import { isGuestOf, type ProjectPlace } from './tests/project-place.ts';
import { turnOfTests } from './tests/tests-turn.ts';
import type { BuildTree } from './tree.ts';
import type { Enclosures } from './turns/enclosures.ts';
import type { VariantTurn } from './turns/variant-turn.ts';

/** What the variants of one project share during a run. */
export interface ProjectRun {
  context: SourceContext;
  rules: ConfigRules;
  project: Project;
  opener: TreeOpener;
  source: JobSource;
  enclosures: Enclosures;
  /** Each variant's tree, and the words of all its tests' commands. */
  built: Map<Variant, { tree: BuildTree; testWords: string[] }>;
}

/** Builds the project for one variant, and asks its build system for the tests. */
export async function listVariant(
  run: ProjectRun,
  variant: Variant,
  variantTurn: VariantTurn,
): Promise<Listing> {
  const { context, rules, project, opener, source } = run;
  const { tuple, cpu } = variant;
  const { file } = project;
  const common = { isBundled: false, defaults: { hosted: true, timeoutMs: project.testTimeoutMs } };
  const standIn = (unsupported?: string): FoundTest[] => [
    {
      ...common,
      id: BUILD_RESULT_ID,
      file,
      rules: [],
      conditions: { ...NO_CONDITIONS, unsupported },
      isStandIn: true,
    },
  ];
  const skipped = (cause: SkippedJob['cause'], reason: string): Listing => ({
    tests: standIn(),
    compiler: undefined,
    jobFor: (selected) => ({ ...selected, source, cause, reason }),
  });
  const noLibc = whyNoLibc(tuple);
  if (noLibc) return skipped('tuple', `${tuple.name} builds no projects: ${noLibc}`);
  if (tuple.board && project.system.option !== 'cmake')
    return skipped('tuple', `${tuple.name} is a board, for which only CMake projects are built`);
  const cpuReason = cpu && (await whyCpuIsForeign(context, tuple, cpu));
  if (cpuReason) return skipped('variant', cpuReason);
  const built = await buildVariant(context, opener, variant, variantTurn);
  if ('unfit' in built) return skipped(built.cause, built.unfit);

  const { toolchain, tree } = built;
  const { layout, env, driver, steps } = tree.parts;
  const read = (listing: string): ListedTest[] =>
    project.system.readTests(listing, { project, file, build: layout.build, inherited: env });
  const listed = tree.failure ? [] : read(tree.listing);
  const listedById = new Map(listed.map((one) => [one.id, one]));
  const testWords = listed.flatMap(({ program = '', fields }) => [program, ...(fields.args ?? [])]);
  run.built.set(variant, { tree, testWords });
  const place = placeOfTests(built, project);
  const projectCode = projectCodeOf(tree.parts, project);
  if (context.settings.coverage) openTallies(context.workspace, layout.tallies);
  const turn = turnOfTests(run, tree, listed, place.lingerers);

  async function findProgram(id: string): Promise<Pick<Program, 'file' | 'args'>> {
    const known = listedById.get(id)?.program;
    if (known !== undefined) return { file: known };
    // An earlier test may have built the program, and CTest shows a command only once it exists.
    const listing = await driver.listTests(steps);
    const now =
      typeof listing === 'string' ? read(listing).find((one) => one.id === id) : undefined;
    return { file: now?.program ?? '', args: now?.fields.args };
  }

  function jobFor(selected: Selected): Job {
    const { test } = selected;
    if (test.skip !== undefined)
      return { ...selected, source, turn, cause: 'test', reason: test.skip };
    const build = treeBuild(tree, () => findProgram(test.id));
    const { program, readRun, reusesOutputs } = listedById.get(test.id) ?? {};
    const plain = projectExecutor(place, test, readRun);
    const executor = reusesOutputs ? withFreshAttempts(plain, layout.build) : plain;

    const reason = program && !isGuestOf(place, program) && executor.whyNoGuests;
    if (reason) return { ...selected, source, turn, cause: 'tuple', reason };
    return { ...selected, source, turn, toolchain, build, executor, projectCode };
  }

  const tests = listed.map(({ id, file, fields, conditions }) =>
    rules.withOverrides({
      ...common,
      id,
      file,
      conditions,
      rules: [{ selector: undefined, fields }, ...rules.common],
    }),
  );
  const notFound = tree.failure ? [] : driver.notFound();
  const isPartial = tests.length === 0;
  return {
    tests: isPartial
      ? standIn(tree.failure ? undefined : noTestsMessage(driver, tuple.name, context.settings))
      : tests,
    isPartial,
    compiler: toolchain.compiler,
    toolchain,
    filesRead: () => tree.sourceFiles,
    notFound,
    jobFor,
  };
}

function placeOfTests({ toolchain, tree, base }: BuiltVariant, project: Project): ProjectPlace {
  const { layout, env, sources, scripts, turn, writeLimits } = tree.parts;
  // A compiler's own repository may hold the compiler that its tests call.
  const compilerFolder = [path.dirname(realFileOf(scripts.tools.compiler.path))].filter(
    (folder) => !isInside(folder, project.folder),
  );
  return {
    tuple: toolchain.tuple,
    base,
    folders: [layout.tree, sources.top, ...tree.writtenOutside],
    writeLimits,
    env,
    programNames: new Set(tree.record?.programNames),
    tree: layout.tree,
    toolsFolder: layout.toolsFolder,
    tallies: layout.tallies,
    hostPrograms: [...(tree.record?.hostPrograms ?? []), ...compilerFolder],
    lingerers: new Lingerers(),
    turn,
    onUses: (uses) => tree.noteCreations(uses, 'testing'),
  };
}

/** Gives a project's test its program, which the tree has already built. */
const treeBuild = (
  tree: BuildTree,
  findProgram: () => Promise<Pick<Program, 'file' | 'args'>>,
): Build => ({
  // Such a test can read any file, so it never counts as unchanged.
  cacheKey: undefined,
  inputs: [],
  commands: () => tree.parts.driver.commands(tree.record),
  headerQueries: () => [],
  prepare: () => Promise.resolve(),
  async finish(): Promise<Program | BuildFailure> {
    if (tree.failure) return tree.failure;
    const { file, args } = await findProgram();
    return {
      kind: 'built',
      file,
      args,
      hash: undefined,
      diagnostics: '',
      reportsStatus: false,
      mayChangeFolder: false,
      frameworks: frameworksIn(file),
    };
  },
});
