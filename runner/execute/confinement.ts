// To explain a failure, kit-rt may run a program again. The tracer kills such a run before it changes
// anything that is not kit-rt's own, so that no side effect happens twice.
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isFolder } from '../host/files/files.ts';
import { readTrace, type TraceOptions } from '../host/process/tracer.ts';
import { removeTree, type Workspace } from '../host/process/workspace.ts';
import type { Executor, Launch } from './executor.ts';

export const confined = (launch: Launch): Launch => ({
  ...launch,
  executor: { ...launch.executor, isConfined: true },
});

export const confinementOptions = (
  { scratch }: Workspace,
  { isConfined, ownFolder }: Executor,
): Pick<TraceOptions, 'confinedTo' | 'temporaryFolder'> =>
  isConfined
    ? {
        confinedTo: [scratch, ownFolder ?? []].flat(),
        temporaryFolder: ['/tmp', tmpdir()].filter(isFolder).map((folder) => realpathSync(folder)),
      }
    : {};

/**
 * Removes the temporary files of a confined run that has ended. If the run was stopped or could not
 * start, returns the reason, which completes "a second run ...".
 */
export function endConfinement(traceLog: string): string | undefined {
  const { temporaryFiles, forbidden, refusal } = readTrace(traceLog);
  for (const file of temporaryFiles) removeTree(file);
  if (refusal) return `cannot be kept from changing your files without ptrace (${refusal})`;
  return forbidden && `would ${forbidden}`;
}
