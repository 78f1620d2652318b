import { EventEmitter, on } from 'node:events';
import { resolveAbiSettings } from './config/abi-settings.ts';
import { checkOptions, checkPathOptions } from './config/check-options.ts';
import { likelyOutFolder } from './config/open-config.ts';
import type { Options } from './config/options.ts';
import { resolveSettings } from './config/resolve.ts';
import type { Settings } from './config/settings.ts';
import { runAbi } from './hunt/abi/run-abi.ts';
import type { Reporter, RunEvent } from './model/events.ts';
import { createFileReporter, withdrawReports } from './report/folder/write.ts';
import type { EngineOptions } from './run/engine.ts';
import { runTests } from './run/run.ts';

export type { DirectiveKeys } from './config/option-spec.ts';
export type { Options } from './config/options.ts';
export { UserError } from './model/errors.ts';
export type { RunEvent } from './model/events.ts';
export { exitStatusOf, type Report, type RunInfo } from './model/report.ts';
// `Suite` is the name under which the public API exports this type.
export type { VariantInfo as Suite } from './model/report.ts';
export type { InnerTest, Result, ResultKey, Status } from './model/result.ts';
export type { Frame, Thread } from './model/stack.ts';

export interface RunOptions extends Options {
  /** Stops the run. The events still end with `run-finished`, whose report is then incomplete. */
  signal?: AbortSignal;
}

/**
 * Runs cases as `kit-rt test` does, and yields the events. It prints nothing, and writes reports
 * only if `out` is given. Leaving the loop early stops the run and cleans up.
 * @throws {UserError} for what would make the command exit 2 before any case runs.
 */
export const run = (options: RunOptions = {}): AsyncGenerator<RunEvent, void> =>
  eventsOf(options, resolveSettings, runTests);

export type AbiRunOptions = RunOptions;

/** Crosses two compilers as `kit-rt abi` does, and is otherwise like `run`. */
export const abi = (options: AbiRunOptions): AsyncGenerator<RunEvent, void> =>
  eventsOf(options, resolveAbiSettings, runAbi);

async function* eventsOf<T extends Settings>(
  options: RunOptions,
  resolve: (options: RunOptions) => T,
  start: (settings: T, hooks: EngineOptions & { reporter: Reporter }) => Promise<unknown>,
): AsyncGenerator<RunEvent, void> {
  checkPathOptions(options);
  if (options.out !== undefined) withdrawReports(likelyOutFolder(options));
  checkOptions(options);
  const settings = { ...resolve(options), mayWriteOut: options.out !== undefined };
  const writeFiles = options.out === undefined ? undefined : createFileReporter(settings);
  const loopExit = new AbortController();
  const channel = new EventEmitter();
  const events = on(channel, 'event', { close: ['end'] }) as AsyncIterable<[RunEvent]>;
  const running = start(settings, {
    signal: AbortSignal.any([loopExit.signal, ...(options.signal ? [options.signal] : [])]),
    warn: (message) => process.emitWarning(message),
    async reporter(event) {
      await writeFiles?.(event);
      channel.emit('event', event);
    },
  });
  const ended = running.catch(() => {}).then(() => channel.emit('end'));
  try {
    for await (const [event] of events) yield event;
    await running;
  } finally {
    loopExit.abort();
    await ended;
  }
}
