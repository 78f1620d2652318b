// Records a project's files in each shard's report, so that `merge` can refuse shards that tested
// different code.
import path, { isAbsolute } from 'node:path';
import { wasSavedSince } from '../../host/cache/digest.ts';
import { isInside } from '../../host/files/paths.ts';
import { trackedByGit } from '../../host/process/git.ts';
import { unique } from '../../model/collections.ts';
import { isSourceCode } from '../../model/text/language.ts';
import { compareText } from '../../model/text/words.ts';
import { HASH_LENGTH, placeRemover } from '../places.ts';
import type { ShardInputs } from '../source.ts';
import type { ProjectRun } from './list-variant.ts';

export async function describeProjectForShards(run: ProjectRun): Promise<ShardInputs> {
  const { settings, toolRunner, workspace, startedAt } = run.context;
  const [{ system, folder }, files] = [run.project, run.opener.sources];
  const hashOf = (file: string): string =>
    toolRunner.snapshot.hashOf(file)?.slice(0, HASH_LENGTH) ?? '';
  const hashesOf = (some: string[]): Record<string, string> =>
    Object.fromEntries(
      some.toSorted(compareText).map((file) => [path.relative(folder, file), hashOf(file)]),
    );
  const trees = [...run.built.values()].map(({ tree }) => tree);
  const testWords = [...run.built.values()].flatMap((one) => one.testWords);
  const made = new Set(trees.flatMap((tree) => tree.writtenOutside));
  // All shards must have read the same code. A failed build may stop anywhere, so it does not count.
  const read = trees.flatMap((tree) => (tree.failure ? [] : tree.sourceFiles));
  files.learn(read);
  const code = read
    .filter(
      (file) =>
        isSourceCode(file) || file.endsWith('.cmake') || system.files.includes(path.basename(file)),
    )
    .filter((file) => isInside(files.top, file) && !made.has(file));
  const codeHashes = unique(code.map(hashOf)).toSorted();
  const named = new Set(testWords.filter(isAbsolute).map((word) => path.resolve(word)));
  // Reports are published, so they omit a neighbour's files, and untracked hidden ones like `.env`.
  const home = files.repository ?? folder;
  const isHidden = (file: string): boolean => file.includes('/.', home.length);
  const tracked = await trackedByGit(workspace, [...files.scan().files.keys()].filter(isHidden));
  const isOwn = (file: string): boolean =>
    isInside(home, file) && (!isHidden(file) || tracked.has(file));
  return {
    parts: [system.option, path.relative(settings.root, folder), codeHashes],
    withoutPlaces: placeRemover(settings.root, []),
    afterRun(plan) {
      const inputs = new Set(plan.filesRead());
      files.learn([...inputs, ...named]);
      // What this run's build and tests have written among the sources differs between shards.
      const older = [...files.scan().files].flatMap(([file, stats]) =>
        wasSavedSince(stats, startedAt) ? [] : file,
      );
      const compared = older.filter((one) => inputs.has(one) || named.has(one) || isOwn(one));
      return {
        sources: hashesOf(older.filter((file) => inputs.has(file))),
        otherInputs: hashesOf(compared),
      };
    },
  };
}
