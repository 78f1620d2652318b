import path from 'node:path';
import { stampOfStats } from '../../../host/cache/digest.ts';
import { listTree } from '../../../host/cache/tree-folder.ts';
import { isInside } from '../../../host/files/paths.ts';
import { removeTree } from '../../../host/process/workspace.ts';
import type { Turn } from '../../job.ts';
import type { ProjectRun } from '../list-variant.ts';
import type { BuildTree } from '../tree.ts';
import type { Lingerers } from './lingerers.ts';
import type { ListedTest } from './listing.ts';

/** Gives the way to take out of the tree whatever tests make there from now on. */
function rememberTree(tree: BuildTree): () => void {
  const { build } = tree.parts.layout;
  const before = listTree(build);
  return () => {
    const now = listTree(build);
    for (const name of now.keys()) if (!before.has(name)) removeTree(`${build}/${name}`);
    const isIntact = [...before].every(([name, stats]) =>
      stats.isDirectory()
        ? stats.mode === now.get(name)?.mode
        : stampOfStats(stats) === stampOfStats(now.get(name)),
    );
    if (!isIntact) tree.distrust();
  };
}

/** Makes the turn in which one variant's tests run. */
export function turnOfTests(
  { project, enclosures }: ProjectRun,
  tree: BuildTree,
  tests: ListedTest[],
  lingerers: Lingerers,
): Turn {
  const { turn, layout } = tree.parts;
  // kit-rt looks for these itself, from outside any enclosure.
  const needsOtherFiles = tests.some(({ conditions }) =>
    conditions.requiredFiles.some((file) => !isInside(layout.tree, path.resolve(file))),
  );
  let undoTests: (() => void) | undefined;

  async function begin(): Promise<undefined> {
    undoTests?.();
    undoTests = undefined;
    if (turn.isEnclosed) {
      // A build would have to read the real sources, which an earlier variant may be changing.
      turn.enclosure = tree.isCurrent && !needsOtherFiles ? await enclosures.open() : undefined;
      if (!turn.enclosure || !tree.isCurrent) turn.requireTurn();
    }
    await tree.update();
    if (turn.isEarly) undoTests = rememberTree(tree);
  }

  return {
    workers: project.testJobs,
    async take(runJobs, isWanted) {
      const work = async (): Promise<void> => {
        await runJobs(turn, await begin().catch((error: Error) => error));
        await lingerers.end();
      };
      await turn.take(work, {
        isWanted,
        couldEnclose: (...asked) => enclosures.couldHold(...asked),
      });
      // If the jobs were not wanted, others may come.
      if (turn.isDropped) undoTests?.();
    },
  };
}
