// Records a project's files in each shard's report, so that `merge` can refuse shards that tested
// different code.
import path from 'node:path';
import { wasSavedSince } from '../../host/cache/digest.ts';
import { isInside } from '../../host/files/paths.ts';
import { compareText } from '../../model/text/words.ts';
import type { SourceContext } from '../context.ts';
import { HASH_LENGTH, placeRemover } from '../places.ts';
import type { ShardInputs } from '../source.ts';
import type { ProjectFiles } from './project-files.ts';
import type { Project } from './project.ts';

export function describeProjectForShards(
  { settings: { root }, toolRunner, startedAt }: SourceContext,
  { system, folder }: Project,
  files: ProjectFiles,
): ShardInputs {
  const hashesOf = (some: string[]): Record<string, string> =>
    Object.fromEntries(
      some
        .toSorted(compareText)
        .map((file) => [
          path.relative(folder, file),
          toolRunner.snapshot.hashOf(file)?.slice(0, HASH_LENGTH) ?? '',
        ]),
    );
  return {
    parts: [system.option, path.relative(root, folder)],
    withoutPlaces: placeRemover(root, []),
    afterRun(plan) {
      const inputs = new Set(plan.filesRead());
      files.learn([...inputs]);
      // What this run's build and tests have written among the sources differs between shards.
      const older = [...files.scan().files].flatMap(([file, stats]) =>
        wasSavedSince(stats, startedAt) ? [] : file,
      );
      return {
        sources: hashesOf(older.filter((file) => inputs.has(file))),
        otherInputs: hashesOf(
          older.filter((file) => inputs.has(file) || isInside(files.home, file)),
        ),
      };
    },
  };
}
