import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { isFolder } from '../../host/files/files.ts';
import { runAttached } from '../../host/process/spawn.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { unique } from '../../model/collections.ts';
import type { Launch } from '../executor.ts';
import { withRelay } from './relay.ts';
import { withWaitingStub } from './session.ts';

export interface GdbSession {
  /** The path of gdb, and the folder from which the relative paths of source files count. */
  gdb: string;
  cwd: string;
  /** The function at which the program first stops. */
  entryPoint: string;
  /** Source folders whose path in the debug information differs from their real path. */
  sourceFolders: { recorded: string; real: string }[];
  /** Receives the program's standard output and standard error. */
  onOutput: (chunk: Buffer) => void;
  signal: AbortSignal;
}

/** Folders are merged this deep, which reaches the files in `/usr/local/lib/TRIPLE`. */
const MERGED_LEVELS = 4;
/** Merging these folders would take thousands of links, and find no library. */
const HOLDS_NO_LIBRARIES = new Set(['bin', 'sbin', 'include', 'share', 'dev', 'proc', 'sys']);

/**
 * Hands the terminal to gdb, with the program stopped at its entry point, and returns gdb's exit
 * status.
 */
export function runUnderGdb(
  workspace: Workspace,
  launch: Launch,
  session: GdbSession,
): Promise<number> {
  const options = { onStdout: session.onOutput, redirections: '2>&1' };
  const sysroot = sysrootOf(workspace, launch);
  // gdb looks in its own folder for a library that the program loaded by a relative path.
  const cwd = launch.cwd ?? session.cwd;
  return withWaitingStub(workspace, launch, options, (stub) =>
    withRelay(workspace, stub, (socketPath) =>
      attach(gdbCommandOf(session, launch.program, sysroot, socketPath), cwd, session.signal),
    ),
  );
}

/**
 * qemu looks for a library below the library root first, and then at the path itself. gdb looks
 * only below its sysroot, so it gets a folder of links in which the root is laid over the host.
 */
function sysrootOf(workspace: Workspace, { executor: { libraryRoot } }: Launch): string {
  if (libraryRoot === undefined || !isFolder(libraryRoot)) return '/';
  const sysroot = workspace.newPath();
  overlay(path.resolve(libraryRoot), '/', sysroot, MERGED_LEVELS);
  return sysroot;
}

/** Makes `merged` show what `upper` holds, and what `lower` holds under the other names. */
function overlay(upper: string, lower: string, merged: string, levels: number): void {
  const [above, below] = [upper, lower].map(namesIn);
  if (!above || !below || levels < 0) return symlinkSync(upper, merged);
  mkdirSync(merged);
  for (const name of unique([...above, ...below])) {
    const [inLower, link] = [path.join(lower, name), path.join(merged, name)];
    if (!above.has(name)) symlinkSync(inLower, link);
    else
      overlay(
        path.join(upper, name),
        inLower,
        link,
        HOLDS_NO_LIBRARIES.has(name) ? -1 : levels - 1,
      );
  }
}

/** Gives undefined for anything but a folder that can be read. */
function namesIn(folder: string): Set<string> | undefined {
  try {
    return new Set(readdirSync(folder));
  } catch {
    return undefined;
  }
}

function gdbCommandOf(
  { gdb, cwd, entryPoint, sourceFolders }: GdbSession,
  program: string,
  sysroot: string,
  socketPath: string,
): string[] {
  const quoted = (folder: string): string => `"${folder.replace(/["\\]/g, '\\$&')}"`;
  const commands = [
    ...sourceFolders.map(({ recorded, real }) => `set substitute-path ${recorded} ${quoted(real)}`),
    `set sysroot ${sysroot}`,
    `target remote ${socketPath}`,
    // The entry point may be in a library that is not loaded yet, as a test framework's `main` is.
    `with breakpoint pending on -- tbreak ${entryPoint}`,
    'continue',
  ];
  return [
    gdb,
    '--quiet',
    `--directory=${cwd}`,
    program,
    ...commands.flatMap((command) => ['-ex', command]),
  ];
}

/** Runs gdb on the terminal. While it runs, Ctrl-C interrupts the case instead of kit-rt. */
async function attach(command: string[], cwd: string, signal: AbortSignal): Promise<number> {
  const listeners = process.listeners('SIGINT');
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  for (const listener of listeners) process.off('SIGINT', listener);
  try {
    // An abort need not kill gdb here. Closing the workspace kills any process whose command line
    // names the scratch folder, as gdb's does.
    const aborted = once(signal, 'abort').then(() => 1);
    return await Promise.race([runAttached(command, { cwd }), aborted]);
  } finally {
    for (const listener of listeners) process.on('SIGINT', listener);
    process.off('SIGINT', ignore);
  }
}
