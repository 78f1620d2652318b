import type { Settings } from '../model/settings.ts';
import { withEngine, type EngineOptions } from './engine.ts';
import { Fingerprints } from './fingerprints.ts';
import { History } from './history.ts';
import { planRun } from '../plan/plan.ts';
import { isSkipped } from '../plan/job.ts';
import { selectTests, type Selected } from '../plan/select.ts';
import { ToolchainChooser } from '../toolchain/chooser.ts';

const skippedFor = (selected: Selected, skip: string | undefined): Selected =>
  skip === undefined ? selected : { ...selected, options: { ...selected.options, skip } };

/** What `test` would run. It needs no toolchain, unless the answer depends on one. */
export function listSelected(settings: Settings, surroundings: EngineOptions): Promise<Selected[]> {
  return withEngine(settings, surroundings, async (engine) => {
    if (!settings.changed && settings.ccs.length + settings.cpus.length === 0) {
      const toolchains = new ToolchainChooser(engine);
      const { selected } = await selectTests(
        settings,
        ({ tuple, cc }) => toolchains.likelyCompiler(tuple, cc),
        engine.warn,
      );
      return selected.map((one) => skippedFor(one, one.lack));
    }
    const { jobs } = await planRun(engine);
    const fingerprints = await Fingerprints.of(jobs, engine);
    return (settings.changed ? new History(engine).changedOf(jobs, fingerprints) : jobs).map(
      (job) => skippedFor(job, isSkipped(job) ? job.reason : undefined),
    );
  });
}
