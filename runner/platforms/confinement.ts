// To explain a failure, kit-rt may run a program again. The tracer kills such a run before it changes
// anything that is not kit-rt's own, so that no side effect happens twice.
import { cpSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isFolder } from '../host/files/files.ts';
import { inheritedValues } from '../host/inherited.ts';
import type { Command } from '../host/process/protocol.ts';
import { readTrace } from '../host/process/tracer.ts';
import { removeTree, type Workspace } from '../host/process/workspace.ts';
import type { Executor, Launch } from './executor.ts';

export const confined = (launch: Launch): Launch => ({
  ...launch,
  executor: { ...launch.executor, isConfined: true },
});

export const confinementOptions = (
  { scratch }: Workspace,
  { isConfined, ownFolder, sharesTemporaryNames }: Executor,
): Pick<Command, 'confinedTo' | 'restoredFolder' | 'temporaryFolders'> =>
  isConfined
    ? {
        confinedTo: scratch,
        // Later tests may read what is in the build tree.
        restoredFolder: ownFolder,
        temporaryFolders: (sharesTemporaryNames?.() ? [] : ['/tmp', tmpdir()])
          .filter(isFolder)
          .map((folder) => realpathSync(folder)),
      }
    : {};

/**
 * Undoes what a confined run has changed, once it has ended. If the run was stopped or could not
 * start, returns the reason, which completes "a second run ...".
 */
export function endConfinement(traceLog: string): string | undefined {
  const { changes, forbidden, refusal } = readTrace(traceLog);
  for (const { file, copy } of changes.toReversed()) {
    removeTree(file);
    if (copy)
      cpSync(copy, file, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
  }
  if (refusal) return `cannot be kept from changing your files without ptrace (${refusal})`;
  return forbidden && `would ${inheritedValues().text(forbidden)}`;
}
