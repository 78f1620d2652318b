import { lutimesSync } from 'node:fs';
import { stampOfStats } from '../../../host/cache/digest.ts';
import { listTree } from '../../../host/cache/tree-folder.ts';
import { removeTree } from '../../../host/process/workspace.ts';
import type { Executor } from '../../../platforms/executor.ts';
import { LONG_AGO_SECONDS } from '../copy/copy-files.ts';

/**
 * Make would take the output of a step that has failed for up to date, and pass at the second try. So
 * before a test runs again, what it has made is removed, and what it has changed is made out of date.
 */
export function withFreshAttempts(executor: Executor, build: string): Executor {
  let written: { name: string; stamp: string; isNew: boolean }[] = [];
  return {
    ...executor,
    async run(workspace, launch, options) {
      // A confined run's changes are undone anyway.
      if (launch.executor.isConfined) return executor.run(workspace, launch, options);
      const left = listTree(build);
      for (const { name, stamp, isNew } of written) {
        if (stampOfStats(left.get(name)) !== stamp) continue;
        if (isNew) removeTree(`${build}/${name}`);
        else lutimesSync(`${build}/${name}`, LONG_AGO_SECONDS, LONG_AGO_SECONDS);
      }
      const before = written.length > 0 ? listTree(build) : left;
      const execution = await executor.run(workspace, launch, options);
      written = Array.from(listTree(build), ([name, stats]) => ({
        name,
        stamp: stampOfStats(stats),
        isNew: !before.has(name),
      })).filter(({ name, stamp }) => stamp !== stampOfStats(before.get(name)));
      return execution;
    },
  };
}
