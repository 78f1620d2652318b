import type { Settings } from '../model/settings.ts';
import { withEngine, type Surroundings } from './engine.ts';
import { fingerprintOf, History } from './history.ts';
import { isSkipped, planRun } from './plan.ts';
import { select, type Selected } from './select.ts';
import { Toolchains } from './toolchains.ts';

/** What `test` would run. It needs no toolchain, unless the answer depends on one. */
export function listSelected(settings: Settings, surroundings: Surroundings): Promise<Selected[]> {
  return withEngine(settings, surroundings, async (engine) => {
    if (!settings.changed && settings.ccs.length + settings.cpus.length === 0) {
      const toolchains = new Toolchains(engine);
      return (await select(settings, ({ tuple, cc }) => toolchains.likelyCompiler(tuple, cc)))
        .selected;
    }
    const history = new History(engine);
    const listed: Selected[] = [];
    for (const job of (await planRun(engine)).jobs) {
      if (settings.changed && history.hasPassed(job, await fingerprintOf(job, engine))) continue;
      listed.push(isSkipped(job) ? { ...job, options: { ...job.options, skip: job.reason } } : job);
    }
    return listed;
  });
}
