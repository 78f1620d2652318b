import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { TreeOpener } from '../../build/tree/open-tree.ts';
import { treeBuild } from '../../build/tree/tree-build.ts';
import type { BuildTree } from '../../build/tree/tree.ts';
import type { FoundTest } from '../../discover/found-test.ts';
import { readCTestTests } from '../../discover/projects/ctest.ts';
import { readMesonTests } from '../../discover/projects/meson-tests.ts';
import type { Executor } from '../../execute/executor.ts';
import { requireExecutor } from '../../execute/find-executor.ts';
import { cpuOptionOf } from '../../execute/start.ts';
import { guestRulesOf } from '../../execute/traced/guests.ts';
import { Lingerers } from '../../execute/traced/lingerers.ts';
import { projectExecutor } from '../../execute/traced/project-executor.ts';
import {
  BUILD_RESULT_ID,
  BUILD_SYSTEMS,
  plainRules,
  type ProjectSettings,
} from '../../model/build-system.ts';
import { UserError } from '../../model/errors.ts';
import type { Variant } from '../../model/variant.ts';
import { crossToolsOf } from '../../toolchain/cross/cross-tools.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import { toolVersionsOf } from '../../toolchain/versions.ts';
import type { PlanContext } from '../context.ts';
import { whyCpuIsForeign } from '../cpus.ts';
import type { Job, SkippedJob, Turn } from '../job.ts';
import type { Selected } from '../select.ts';

/** What a project has to run on one variant. */
export interface VariantListing {
  variant: Variant;
  toolchain?: Toolchain;
  tree?: BuildTree;
  /** The project's tests or, if `whyNoTests` is set, one that stands for them all. */
  tests: FoundTest[];
  whyNoTests?: 'skipped' | 'unbuilt' | 'empty';
  jobOf: (selected: Selected) => Job;
}

/** Builds the project for one variant, and asks its build system for the tests. */
export async function listVariant(
  context: PlanContext,
  project: ProjectSettings,
  opener: TreeOpener,
  variant: Variant,
): Promise<VariantListing> {
  const { tuple, cc, cpu } = variant;
  const file = path.join(project.folder, BUILD_SYSTEMS[project.system].file);
  const standIn = (unsupported?: string): FoundTest[] => [
    {
      id: BUILD_RESULT_ID,
      file,
      isBundled: false,
      rules: [],
      project: { ...plainRules(undefined), unsupported },
    },
  ];
  const skipped = (cause: SkippedJob['cause'], reason: string): VariantListing => ({
    variant,
    tests: standIn(),
    whyNoTests: 'skipped',
    jobOf: ({ key, test }) => ({ key, variant, test, cause, reason }),
  });
  if (!tuple.traits.includes('libc'))
    return skipped(
      'tuple',
      `${tuple.name} builds no projects: ${tuple.lacks['libc'] ?? 'it has no C library'}`,
    );
  const cpuReason = cpu && (await whyCpuIsForeign(context, tuple, cpu));
  if (cpuReason) return skipped('variant', cpuReason);
  const build = (toolchain: Toolchain): Promise<BuiltVariant> =>
    buildVariant(context, opener, variant, toolchain);
  // Configuring keeps only one core busy, so the likeliest toolchain starts on it during its own probe.
  const likely =
    cc === undefined && !tuple.own
      ? await context.toolchains.likelyToolchain(tuple, 'hosted', true)
      : undefined;
  const [choice, early] = await Promise.all([
    context.toolchains.choose(tuple, cc, 'hosted', true),
    likely && build(likely),
    likely && toolVersionsOf(context.toolRunner, [likely]),
  ]);
  if ('unfit' in choice) return skipped('variant', choice.unfit);
  const { toolchain, fault } = choice;
  // A test that is expected to fail would pass under an emulator that runs nothing.
  if (fault)
    throw new UserError(
      `${tuple.name} cannot run a program: ${fault.reason}. "kit-rt doctor --tuple ${tuple.name}" tries it again.`,
    );

  const { tree, base } =
    (isDeepStrictEqual(toolchain, likely) && early) || (await build(toolchain));
  const { layout, env, driver, steps } = tree.parts;
  const read = (listing: string): FoundTest[] =>
    (project.system === 'cmake' ? readCTestTests : readMesonTests)(listing, {
      file,
      build: layout.build,
      inherited: env,
    });
  const tests = tree.failure ? [] : read(tree.listing);
  const lingerers = new Lingerers();
  const folders = [layout.tree, project.folder, ...(tree.record?.written ?? [])];
  const place = {
    tuple,
    base,
    folders,
    env,
    programNames: new Set(tree.record?.programNames),
    lingerers,
  };
  const turn: Turn = { begin: () => tree.update(), end: () => lingerers.end() };

  function jobOf({ key, test }: Selected): Job {
    if (test.skip !== undefined) return { key, variant, test, cause: 'test', reason: test.skip };
    // An earlier test may have built the program, and CTest shows a command only once it exists.
    const own = treeBuild(tree, async () => {
      if (test.project?.program !== undefined) return test.project.program;
      const listing = await driver.listTests(steps);
      const now =
        typeof listing === 'string' ? read(listing).find(({ id }) => id === test.id) : undefined;
      if (test.project) test.project.program = now?.project?.program;
      test.invocation.args.unshift(...(now?.rules[0]?.fields.args ?? []));
      return test.project?.program ?? '';
    });
    return {
      key,
      variant,
      test,
      toolchain,
      build: own,
      executor: projectExecutor(place, test),
      turn,
    };
  }
  const listing = { variant, toolchain, tree, jobOf };
  if (tree.failure) return { ...listing, tests: standIn(), whyNoTests: 'unbuilt' };
  if (tests.length === 0)
    return { ...listing, tests: standIn(noTestsMessage(tree, tuple.name)), whyNoTests: 'empty' };
  return { ...listing, tests };
}

interface BuiltVariant {
  tree: BuildTree;
  /** The executor that runs one of the tree's programs. */
  base: Executor;
}

async function buildVariant(
  context: PlanContext,
  opener: TreeOpener,
  variant: Variant,
  toolchain: Toolchain,
): Promise<BuiltVariant> {
  const { tuple, cpu } = variant;
  const tools = await crossToolsOf(context.toolRunner, toolchain);
  const base = requireExecutor(tuple, tools.libraryRoot);
  if (cpu && (await base.acceptsCpu?.(cpu, (command) => context.toolRunner.run(command))) === false)
    throw new UserError(
      `${tuple.name} has no CPU ${cpu}. "${base.emulator[0]} -cpu help" lists those that it has.`,
    );
  const tree = await opener.open(variant, tools, (folder) =>
    guestRulesOf(tuple, base, [folder], cpuOptionOf(variant)),
  );
  await tree.update();
  return { tree, base };
}

function noTestsMessage({ parts }: BuildTree, tuple: string): string {
  const options = parts.driver.likelyTestOptions().toSorted((a, b) => rankOf(a) - rankOf(b));
  const [likeliest, ...others] = options.slice(0, 4).map((option) => `--define ${option}`);
  const fix = likeliest
    ? `They may be off by default: try ${likeliest}${others.length > 0 ? ` (or ${others.join(', ')})` : ''}`
    : 'Check that this is its top folder, and whether one of its options, given with --define, turns them on';
  return `the project has no tests on ${tuple}. ${fix}`;
}

/** The option that turns all tests on tends to end in `TESTS` or `TESTING`, and to be short. */
const rankOf = (option: string): number =>
  (/test(?:s|ing)?=/i.test(option) ? 0 : 1000) + option.length;
