import type { Workspace } from '../host/process/workspace.ts';
import type { ExpectedEnding } from '../model/test.ts';
import { UserError } from '../model/errors.ts';
import type { Launch } from '../execute/executor.ts';
import type { Settings } from '../model/settings.ts';
import type { Mode } from '../model/tuple.ts';
import { defaultExpectation } from '../judge/ending.ts';
import { withEngine, type EngineOptions } from './engine.ts';
import { summarizeBuild } from '../diagnose/hints.ts';
import { launchOf } from './shell-commands.ts';
import { planRun } from '../plan/plan.ts';
import { isSkipped } from '../plan/job.ts';

export interface BuiltCase {
  id: string;
  launch: Launch;
  workspace: Workspace;
  root: string;
  /** `test_main` or `main`. */
  entry: string;
  mode: Mode;
  expect: ExpectedEnding;
  reportsStatus: boolean;
}

/** Builds exactly one case on one variant, for `debug` and `profile`. */
export function withBuiltCase<T>(
  settings: Settings,
  work: (built: BuiltCase) => Promise<T>,
  surroundings: EngineOptions = {},
): Promise<T> {
  return withEngine(settings, surroundings, async (engine) => {
    const { workspace } = engine;
    const { jobs } = await planRun(engine);
    const [job] = jobs;
    if (!job || jobs.length > 1) {
      throw new UserError(
        `this takes one case on one variant, and ${jobs.length} are selected. Give one file, and one --tuple, --opt, --cc and --cpu.`,
      );
    }
    if (isSkipped(job))
      throw new UserError(`${job.key.case} is skipped on ${job.key.tuple}: ${job.reason}`);
    await job.build.prepare();
    const built = await job.build.finish(workspace.newFolder());
    if (built.kind === 'not-built') {
      const summary = summarizeBuild(job, built.diagnostics) ?? built.summary;
      throw new UserError(
        `${job.key.case} does not build: ${summary}\n${built.diagnostics.trimEnd()}`,
      );
    }
    const { mode, options } = job;
    return work({
      id: job.key.case,
      launch: launchOf(job, built.file, settings),
      workspace,
      root: settings.root,
      entry: mode === 'hosted' ? 'main' : 'test_main',
      mode,
      expect: options.expect ?? defaultExpectation(mode),
      reportsStatus: built.reportsStatus,
    });
  });
}
