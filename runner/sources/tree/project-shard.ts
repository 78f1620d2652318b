// Records a project's files in each shard's report, so that `merge` can refuse shards that tested
// different code.
import path from 'node:path';
import { digestOf, wasSavedSince } from '../../host/cache/digest.ts';
import type { ProjectSettings } from '../../model/build-system.ts';
import { keyOf } from '../../model/result.ts';
import { compareText } from '../../model/text/words.ts';
import type { Plan, ProjectFiles } from '../../run/plan.ts';
import type { Selected } from '../../run/select.ts';
import type { PlanContext } from '../context.ts';

const HASH_LENGTH = 16;

/** `wanted` must be the tests of all the shards. */
export function projectShardOf(
  { settings, toolRunner, startedAt }: PlanContext,
  { system, folder, defines }: ProjectSettings,
  { scan, inputs }: ProjectFiles,
  wanted: Selected[],
): Pick<Plan, 'shard' | 'shardAfterRun'> {
  const { shard, cflags, ldflags, args, sanitizers, root } = settings;
  if (!shard) return { shard, shardAfterRun: () => undefined };
  const options = [system, path.relative(root, folder), ...defines, ...cflags, ...ldflags].map(
    (word) => word.replaceAll(root, '.'),
  );
  const plan = digestOf(
    options,
    args,
    sanitizers,
    wanted.map(({ key }) => keyOf(key)).toSorted(compareText),
  );
  const record = { ...shard, plan, planned: wanted.length };
  return {
    shard: record,
    shardAfterRun() {
      // What this run's build and tests have written among the sources differs between shards.
      const files = [...scan().files].flatMap(([file, stats]) =>
        wasSavedSince(stats, startedAt) ? [] : file,
      );
      const hashesOf = (some: string[]): Record<string, string> =>
        Object.fromEntries(
          some
            .toSorted(compareText)
            .map((file) => [
              path.relative(folder, file),
              toolRunner.snapshot.hashOf(file)?.slice(0, HASH_LENGTH) ?? '',
            ]),
        );
      const isInput = new Set(inputs());
      return {
        ...record,
        sources: hashesOf(files.filter((file) => isInput.has(file))),
        otherInputs: hashesOf(files),
      };
    },
  };
}
