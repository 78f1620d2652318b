import { INCLUDE_FOLDER, RUNTIME_FOLDER } from '../../../build/compiler-flags.ts';
import { runStep } from '../../../build/run-step.ts';
import { readBytes } from '../../../host/files/files.ts';
import { UserError } from '../../../model/errors.ts';
import type { CrossTools } from '../../../toolchain/cross/cross-tools.ts';
import type { ToolRunner } from '../../../toolchain/tool-runner.ts';
import type { UserFlags } from './compiler-scripts.ts';

/** The user's flags, with those that link some objects of kit-rt's into every program. */
export interface ExtendedFlags {
  flags: UserFlags;
  /** The content of those objects, by the paths that the flags give them. */
  objects: Record<string, Buffer>;
}

/** Compiles a file of the runtime's for a project's programs and shared libraries to link. */
export async function compileForProject(
  toolRunner: ToolRunner,
  { cc }: CrossTools,
  name: string,
  flags: string[],
): Promise<Buffer> {
  const [source, object] = [`${RUNTIME_FOLDER}/src/${name}`, `${toolRunner.workspace.newPath()}.o`];
  const command = [...cc, '-fPIC', '-O2', `-I${INCLUDE_FOLDER}`, ...flags, '-c', source];
  const result = await runStep(toolRunner, [...command, '-o', object]);
  if (result.ok) return readBytes(object);
  throw new UserError(`the runtime's ${name} does not compile: ${result.summary}`);
}
