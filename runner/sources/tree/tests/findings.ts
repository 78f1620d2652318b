import path from 'node:path';
import { sanitizerDefines } from '../../../build/sanitizer-flags.ts';
import { isFile, readText } from '../../../host/files/files.ts';
import type { Trace } from '../../../host/process/tracer.ts';
import type { Sanitizer, SanitizerFinding } from '../../../model/sanitizer.ts';
import { firstFindingIn } from '../../../platforms/status-record.ts';
import type { CrossTools } from '../../../toolchain/cross/cross-tools.ts';
import type { ToolRunner } from '../../../toolchain/tool-runner.ts';
import { compileForProject } from '../tools/project-object.ts';

/** Names the file to which a project's programs write their sanitizers' findings. */
export const FINDINGS_VARIABLE = 'KIT_RT_FINDINGS';

/** A program that is started without the variable can only abort, so that counts as a finding. */
export function findingOf(file: string, { guests }: Trace): SanitizerFinding | undefined {
  if (isFile(file)) return firstFindingIn(readText(file));
  const unheard = guests.find(
    ({ signal, env }) =>
      signal === 'SIGABRT' && !env.some((pair) => pair.startsWith(`${FINDINGS_VARIABLE}=`)),
  );
  if (!unheard) return undefined;
  const message = `${path.basename(unheard.program)} aborted, as after a sanitizer's finding; pass ${FINDINGS_VARIABLE} on to it to see which`;
  return { check: '', message, location: undefined };
}

export const findingsObjectOf = (
  toolRunner: ToolRunner,
  tools: CrossTools,
  sanitizers: Sanitizer[],
): Promise<Buffer> =>
  compileForProject(toolRunner, tools, 'project_findings.c', sanitizerDefines(sanitizers));
