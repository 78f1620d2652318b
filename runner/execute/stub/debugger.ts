import { once } from 'node:events';
import { RECORDED_FOLDERS } from '../../build/compiler-flags.ts';
import { withRelay } from './relay.ts';
import { withWaitingStub } from './session.ts';
import { runAttached } from '../../host/process/spawn.ts';
import { which } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import type { Settings } from '../../model/settings.ts';
import type { EngineOptions } from '../../run/engine.ts';
import { withBuiltCase, type BuiltCase } from '../../run/single-job.ts';

export interface DebugOptions extends EngineOptions {
  signal: AbortSignal;
  /** Takes what the case prints, on either stream. */
  onOutput: (chunk: Buffer) => void;
}

/** Hands the terminal to gdb, with the case stopped at its entry point. Gives gdb's exit status. */
export function debugCase(settings: Settings, options: DebugOptions): Promise<number> {
  const gdb = which('gdb-multiarch');
  if (!gdb)
    throw new UserError('debug needs gdb-multiarch, which was not found. Install that package.');
  return withBuiltCase(
    settings,
    (built) => {
      const { workspace, launch } = built;
      if (!launch.isQemu)
        throw new UserError(
          `debug needs the gdb stub of qemu-user, and ${launch.tuple.name} runs without qemu. Choose another --tuple.`,
        );
      return withWaitingStub(
        workspace,
        launch,
        { onStdout: options.onOutput, redirections: '2>&1' },
        (listener) =>
          withRelay(workspace, listener, (socketPath) =>
            attach([gdb, ...argumentsFor(built, socketPath)], built.root, options.signal),
          ),
      );
    },
    options,
  );
}

function argumentsFor({ launch, entry }: BuiltCase, socketPath: string): string[] {
  const quoted = (folder: string): string => `"${folder.replace(/["\\]/g, '\\$&')}"`;
  const commands = [
    ...RECORDED_FOLDERS.map(
      ({ recorded, real }) => `set substitute-path ${recorded} ${quoted(real)}`,
    ),
    `target remote ${socketPath}`,
    `tbreak ${entry}`,
    'continue',
  ];
  return ['--quiet', launch.program, ...commands.flatMap((command) => ['-ex', command])];
}

/** Meanwhile Ctrl-C is gdb's: it stops the case, not kit-rt. */
async function attach(command: string[], cwd: string, signal: AbortSignal): Promise<number> {
  const listeners = process.listeners('SIGINT');
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  for (const listener of listeners) process.off('SIGINT', listener);
  try {
    // On an abort, closing the workspace ends gdb: its command line names the scratch folder.
    const aborted = once(signal, 'abort').then(() => 1);
    return await Promise.race([runAttached(command, { cwd }), aborted]);
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener);
    process.off('SIGINT', ignore);
  }
}
