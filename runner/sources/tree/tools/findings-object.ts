import { INCLUDE_FOLDER, RUNTIME_FOLDER } from '../../../build/compiler-flags.ts';
import { runStep } from '../../../build/run-step.ts';
import { sanitizerDefines } from '../../../build/sanitizer-flags.ts';
import { readBytes } from '../../../host/files/files.ts';
import { UserError } from '../../../model/errors.ts';
import type { Sanitizer } from '../../../model/sanitizer.ts';
import type { CrossTools } from '../../../toolchain/cross/cross-tools.ts';
import type { ToolRunner } from '../../../toolchain/tool-runner.ts';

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
