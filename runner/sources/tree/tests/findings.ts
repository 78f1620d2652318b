import path from 'node:path';
import { INCLUDE_FOLDER, RUNTIME_FOLDER } from '../../../build/compiler-flags.ts';
import { runStep } from '../../../build/run-step.ts';
import { sanitizerDefines } from '../../../build/sanitizer-flags.ts';
import { isFile, readBytes, readText } from '../../../host/files/files.ts';
import type { Trace } from '../../../host/process/tracer.ts';
import { UserError } from '../../../model/errors.ts';
import type { Sanitizer, SanitizerFinding } from '../../../model/sanitizer.ts';
import { firstFindingIn } from '../../../platforms/status-record.ts';
import type { CrossTools } from '../../../toolchain/cross/cross-tools.ts';
import type { ToolRunner } from '../../../toolchain/tool-runner.ts';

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

/** Compiles the sanitizers' handlers for a project's programs and shared libraries to link. */
export async function findingsObjectOf(
  toolRunner: ToolRunner,
  { cc }: CrossTools,
  sanitizers: Sanitizer[],
): Promise<Buffer> {
  const file = `${toolRunner.workspace.newPath()}.o`;
  const flags = ['-fPIC', '-O2', `-I${INCLUDE_FOLDER}`, ...sanitizerDefines(sanitizers)];
  const source = `${RUNTIME_FOLDER}/src/project_findings.c`;
  const result = await runStep(toolRunner, [...cc, ...flags, '-c', source, '-o', file]);
  if (result.ok) return readBytes(file);
  throw new UserError(`the sanitizers' handlers do not compile: ${result.summary}`);
}
