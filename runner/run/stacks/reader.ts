import type { Workspace } from '../../host/workspace.ts';
import type { Launch } from '../../model/launch.ts';
import type { Stacks } from '../../model/stack.ts';

export type Death = { kind: 'signalled'; signal: string } | { kind: 'timed-out' };

export class StackReader {
  constructor(_workspace: Workspace, _options: { root: string; maxFrames: number; jobs: number }) {}

  async read(_launch: Launch, _death: Death, _coreFile: string | undefined): Promise<Stacks> {
    return { threads: [], note: 'no stack: reading stacks is not written yet' };
  }

  async nameAddresses(output: Buffer, _program: string): Promise<Buffer> {
    return output;
  }

  async close(): Promise<void> {}
}
