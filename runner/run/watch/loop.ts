import type { Settings } from '../../config/settings.ts';
import { FolderWatcher } from '../../host/files/watcher.ts';
import { UserError } from '../../model/errors.ts';
import type { Reporter } from '../../model/events.ts';
import { chooseSource } from '../../sources/choose.ts';
import type { WatchOnly } from '../../sources/source.ts';
import type { EngineOptions } from '../engine.ts';
import { runTests } from '../run.ts';
import { WatchState } from './state.ts';

/** What the loop needs from the command that started it. */
export interface WatchOptions extends EngineOptions {
  signal: AbortSignal;
  /** Is called before each run, since a save may have changed the config. */
  reloadSettings: () => Settings;
  reporterFor: (settings: Settings) => Reporter;
  /** Gets an error that stopped one run. The loop goes on. */
  onError: (error: UserError, settings: Settings) => void;
  /** Is called after a run that reported something, when the loop starts to wait. */
  onIdle: () => void;
}

/** Runs the tests, and then reruns those that each saved file affects, until interrupted. */
export async function watchAndRun(first: Settings, options: WatchOptions): Promise<void> {
  const { signal } = options;
  const state = new WatchState();
  const watcher = new FolderWatcher((file) => watch.mayMatter(file));
  const watchOnly: WatchOnly = (folders) => watcher.watchOnly(folders);
  let [settings, source] = [first, chooseSource(first)];
  let watch = source.watch(watchOnly);

  /** Returns whether the run has reported anything. */
  async function runOnce(): Promise<boolean> {
    settings = options.reloadSettings();
    const chosen = chooseSource(settings);
    if (chosen.name !== source.name) [watch, source] = [chosen.watch(watchOnly), chosen];
    await watch.beforeRun(settings);
    let learn: (() => Promise<void> | void) | undefined;
    const report = await runTests(settings, {
      ...options,
      reporter: options.reporterFor(settings),
      earlierInputs: state.earlierInputs,
      async narrow(plan, fingerprints, { toolRunner }) {
        const narrowed = signal.aborted ? undefined : state.narrow(plan.jobs, fingerprints);
        learn = () => watch.learn(plan, toolRunner.snapshot);
        await learn();
        return narrowed;
      },
    });
    if (!report) return false;
    state.record(report);
    // The builds have revealed more inputs.
    await learn?.();
    return true;
  }

  try {
    for (let hasReported = false; !signal.aborted;) {
      const startedAt = Date.now();
      const isReported = await runOnce().catch((error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        options.onError(error, settings);
        state.forget();
        return true;
      });
      hasReported ||= isReported;
      if ((await watch.afterRun(startedAt)) || signal.aborted) continue;
      if (hasReported) options.onIdle();
      hasReported = false;
      do await watcher.nextChange(signal);
      while (!signal.aborted && !(await watch.hasChanged()));
    }
  } finally {
    await watcher.watchOnly([]);
  }
}
