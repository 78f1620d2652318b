import { succeeded } from '../../host/process/child.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';

/**
 * Runs the linker without the compiler driver. Returns true only if it succeeds and prints nothing.
 * Otherwise the caller builds again with the driver, so that users see the familiar messages.
 */
export async function linksCleanly(toolRunner: ToolRunner, command: string[]): Promise<boolean> {
  const finished = await toolRunner.launch(command);
  return succeeded(finished) && finished.stdout.size + finished.stderr.size === 0;
}
