import { succeeded } from '../../host/process/child.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';

/**
 * Runs the linker without the compiler driver. True only if it succeeds and prints nothing;
 * otherwise the caller links again with the driver, whose messages are the ones that users know.
 */
export async function linksCleanly(toolRunner: ToolRunner, command: string[]): Promise<boolean> {
  const finished = await toolRunner.launch(command);
  return succeeded(finished) && finished.stdout.size + finished.stderr.size === 0;
}
