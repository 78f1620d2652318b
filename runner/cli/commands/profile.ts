import path from 'node:path';
import { takeProfile } from '../../diagnose/profile/assemble.ts';
import { buildSampler } from '../../diagnose/profile/build-sampler.ts';
import { Cancelled } from '../../model/errors.ts';
import type { Profile } from '../../model/profile.ts';
import { exitStatusOf, type Report } from '../../model/report.ts';
import { tableOf } from '../../report/content/table.ts';
import { summaryOf } from '../../report/profile/summary.ts';
import { refuseUsersProfile, writeProfile } from '../../report/profile/write.ts';
import { drawBlocks } from '../../report/terminal/blocks.ts';
import { print, shortestPathTo } from '../../report/terminal/screen.ts';
import { printableLine } from '../../report/text.ts';
import { withEngine, type Engine } from '../../run/engine.ts';
import { onlyJobOf, withLaunch } from '../../run/one-test.ts';
import { planRun } from '../../run/plan.ts';
import { runPlan } from '../../run/run.ts';
import { requireCases } from '../../sources/choose.ts';
import { withSources } from '../../sources/job.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { complain, warn } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';

export const profile = interruptible(async (hooks, file: string, flags: Flags) => {
  const settings = settingsOfOneCase(file, flags);
  requireCases(
    settings,
    "profile links its sampler into a case, and cannot do so in a project's own build. Name a .c or .cpp file.",
  );
  refuseUsersProfile(settings.out);
  const once = { ...settings, retries: 0, repeat: 1, failFast: false };
  const { report, profile } = await withEngine(once, hooks, (engine) =>
    judgeAndSample(engine, hooks.signal),
  );
  const showPath = (source: string): string => shortestPathTo(path.resolve(settings.root, source));
  for (const block of drawBlocks(tableOf(report), { showPath, page: undefined, verbose: false }))
    print(`${block}\n`);
  for (const problem of report.problems ?? []) warn(problem);
  if (profile) {
    print(summaryOf(profile));
    print(
      `\nwrote ${printableLine(writeProfile(settings.out, profile).map(shortestPathTo).join(', '))}`,
    );
  }
  if (profile?.samples.length !== 0) return exitStatusOf(report);
  complain(
    'the profile has no samples. Keep the case busy for half a second or more, with SIGPROF left alone.',
  );
  return 2;
});

/** Takes the verdict from an ordinary run, and the samples from a second build with the sampler. */
async function judgeAndSample(
  engine: Engine,
  signal: AbortSignal,
): Promise<{ report: Report; profile?: Profile }> {
  const { settings, workspace, toolRunner } = engine;
  const plan = await planRun(engine);
  const job = onlyJobOf(plan);
  const files = [...job.test.sources.files, await buildSampler(toolRunner, job.toolchain)];
  const sampled = await withSources(job, { files });

  const report = await runPlan(engine, plan, { reporter: () => {}, signal });
  if (!report || signal.aborted) throw new Cancelled();
  const [result] = report.results;
  if (!result || result.status === 'error') return { report };
  const profile = await withLaunch(engine, sampled, (launch) =>
    takeProfile(workspace, launch, result, settings.root),
  );
  if (signal.aborted) throw new Cancelled();
  return { report, profile };
}
