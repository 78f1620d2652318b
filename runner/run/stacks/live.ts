import { readMemory, readThreadRegisters } from '../../emulate/stub/queries.ts';
import type { Session } from '../../emulate/stub/session.ts';
import { BLOCK_SIZE } from '../../unwind/memory.ts';
import type { CopyTask, CopyWalk, Subject } from '../../unwind/tasks.ts';
import type { Walk } from '../../unwind/walk.ts';

export interface Walker {
  walkCopy(task: CopyTask): CopyWalk | Promise<CopyWalk>;
}

export interface LiveSubject extends Subject {
  /** The most to copy of one stack. */
  maxBytes: number;
}

/**
 * Walks a thread of a guest that is stopped in the stub. Nothing tells where a stack ends, so it
 * is copied in growing steps for as long as the walk asks for more. Undefined if the thread is gone.
 */
export async function walkLive(
  session: Session,
  tid: number,
  subject: LiveSubject,
  walker: Walker,
): Promise<Walk | undefined> {
  const registers = await readThreadRegisters(session.stub, tid);
  if (!registers) return undefined;
  const blocks: CopyTask['blocks'] = new Map();
  const task = { ...subject, registers, blocks, auxiliaryVector: session.auxiliaryVector };
  const maxBlocks = subject.maxBytes / BLOCK_SIZE;
  for (;;) {
    const { walk, missing } = await walker.walkCopy(task);
    const [first] = missing;
    if (first === undefined) return walk;
    if (blocks.size >= maxBlocks) {
      const stop = `only ${subject.maxBytes >> 10} KiB of the stack were read`;
      return { ...walk, stop, diagnosis: undefined };
    }
    const goal = Math.min(maxBlocks, 4 * blocks.size + 1);
    for (
      let address = first;
      blocks.size < goal && !blocks.has(address);
      address += BigInt(BLOCK_SIZE)
    ) {
      const block = await readMemory(session.stub, address, BLOCK_SIZE);
      blocks.set(address, block ?? null);
      if (!block) break;
    }
  }
}
