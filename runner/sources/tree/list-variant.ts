import path from 'node:path';
import { realFileOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { FileUses } from '../../host/process/file-uses.ts';
import {
  BUILD_RESULT_ID,
  BUILD_SYSTEMS,
  plainRules,
  type ProjectSettings,
} from '../../model/build-system.ts';
import type { Variant } from '../../model/variant.ts';
import type { Selected } from '../../run/select.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import { readCTestTests } from '../cmake/ctest-list.ts';
import type { PlanContext } from '../context.ts';
import { whyCpuIsForeign } from '../cpus.ts';
import type { Job, SkippedJob, Turn } from '../job.ts';
import { readMesonTests } from '../meson/meson-list.ts';
import type { FoundTest } from '../rules/found-test.ts';
import { buildVariant } from './build-variant.ts';
import type { TreeOpener } from './open-tree.ts';
import { Lingerers } from './tests/lingerers.ts';
import { projectExecutor } from './tests/project-executor.ts';
import { treeBuild } from './tree-build.ts';
import type { BuildTree } from './tree.ts';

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
  const { tuple, cpu } = variant;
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
    jobOf: (selected) => ({ ...selected, cause, reason }),
  });
  if (!tuple.traits.includes('libc'))
    return skipped(
      'tuple',
      `${tuple.name} builds no projects: ${tuple.lacks['libc'] ?? 'it has no C library'}`,
    );
  const cpuReason = cpu && (await whyCpuIsForeign(context, tuple, cpu));
  if (cpuReason) return skipped('variant', cpuReason);
  const built = await buildVariant(context, opener, variant);
  if ('unfit' in built) return skipped(built.cause, built.unfit);
  const { toolchain, tree, base } = built;
  const { layout, env, driver, steps } = tree.parts;
  const read = (listing: string): FoundTest[] =>
    (project.system === 'cmake' ? readCTestTests : readMesonTests)(listing, {
      file,
      build: layout.build,
      inherited: env,
    });
  const tests = tree.failure ? [] : read(tree.listing);
  const lingerers = new Lingerers();
  const folders = [layout.tree, tree.parts.sources.top, ...tree.writtenOutside];
  // A compiler's own repository may hold the compiler that its tests call.
  const compilerFolder = [path.dirname(realFileOf(tree.parts.scripts.tools.compiler.path))].filter(
    (folder) => !isInside(folder, project.folder),
  );
  const place = {
    tuple,
    base,
    folders,
    env,
    programNames: new Set(tree.record?.programNames),
    tree: layout.tree,
    hostPrograms: [...(tree.record?.hostPrograms ?? []), ...compilerFolder],
    lingerers,
    onUses: (uses: FileUses) => tree.noteCreations(uses, 'testing'),
  };
  const turn: Turn = { begin: () => tree.update(), end: () => lingerers.end() };

  function jobOf(selected: Selected): Job {
    const { test } = selected;
    if (test.skip !== undefined) return { ...selected, cause: 'test', reason: test.skip };
    // An earlier test may have built the program, and CTest shows a command only once it exists.
    const build = treeBuild(tree, async () => {
      if (test.project?.program !== undefined) return test.project.program;
      const listing = await driver.listTests(steps);
      const now =
        typeof listing === 'string' ? read(listing).find(({ id }) => id === test.id) : undefined;
      if (test.project) test.project.program = now?.project?.program;
      test.invocation.args.unshift(...(now?.rules[0]?.fields.args ?? []));
      return test.project?.program ?? '';
    });
    return {
      ...selected,
      toolchain,
      build,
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
