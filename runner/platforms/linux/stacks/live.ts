import { readLoadAddresses } from '../../../binary/auxiliary-vector.ts';
import { readHeader } from '../../../binary/elf.ts';
import { readLinkMap, type LinkMap } from '../../../binary/link-map.ts';
import { readUnflushed } from '../../../binary/stdio.ts';
import { VDSO_SIZE } from '../../../binary/vdso.ts';
import { readBytes } from '../../../host/files/files.ts';
import type { UnflushedOutput } from '../../../model/stack.ts';
import { BLOCK_SIZE } from '../../../unwind/memory.ts';
import type { WorkerPool } from '../../../host/worker-pool.ts';
import type { CopyTask, WalkSubject } from '../../../unwind/tasks.ts';
import type { Walk } from '../../../unwind/walk.ts';
import { hostThread } from '../../threads.ts';
import {
  readInaccessible,
  readMemory,
  readOuterWindows,
  readThreadRegisters,
} from '../gdb/queries.ts';
import type { StubSession } from '../gdb/session.ts';

/** At most this much of a stack is copied, which is four times qemu's default stack size. */
const MAX_COPY_MIB = 32;
const MAX_BLOCKS = (MAX_COPY_MIB << 20) / BLOCK_SIZE;

/** Lists the shared libraries of a stopped process through the gdb stub. */
export function readLiveLinkMap(
  { stub, auxiliaryVector }: StubSession,
  program: string,
): Promise<LinkMap> {
  const bytes = readBytes(program);
  const addresses = readLoadAddresses(auxiliaryVector, readHeader(bytes));
  return readLinkMap(bytes, addresses, (address, length) => readMemory(stub, address, length));
}

/** Copies the vDSO of a stopped process. The result is empty if it has none. */
export async function readLiveVdso(
  { stub, auxiliaryVector }: StubSession,
  program: string,
): Promise<Uint8Array> {
  const { vdsoBase } = readLoadAddresses(auxiliaryVector, readHeader(readBytes(program)));
  const blocks = [];
  for (let offset = 0; vdsoBase !== undefined && offset < VDSO_SIZE; offset += BLOCK_SIZE)
    blocks.push(await readMemory(stub, vdsoBase + BigInt(offset), BLOCK_SIZE));
  return Buffer.concat(blocks.filter((block) => block !== undefined));
}

/** Reads what waits in the `stdout` of a stopped process. Returns undefined if it has no C library. */
export async function readLiveUnflushed(
  { stub, auxiliaryVector }: StubSession,
  subject: WalkSubject & { linkMap: LinkMap },
  pool: WorkerPool,
): Promise<UnflushedOutput | undefined> {
  const header = readHeader(readBytes(subject.program));
  const { entry } = readLoadAddresses(auxiliaryVector, header);
  const stdout = await pool.run('findStdout', { ...subject, entry });
  if (stdout === undefined) return undefined;
  return {
    bytes: await readUnflushed(stdout, header, (at, length) => readMemory(stub, at, length)),
  };
}

/**
 * Walks the stack of one thread through the gdb stub, or returns undefined if the thread is gone.
 * The stack's size is unknown, so it is copied in growing steps until the walk needs no more.
 */
export async function walkLive(
  session: StubSession,
  { tid, isCrashed }: { tid: number; isCrashed: boolean },
  subject: WalkSubject & { linkMap: LinkMap },
  pool: WorkerPool,
): Promise<Walk | undefined> {
  const registers = await readThreadRegisters(session.stub, tid);
  if (!registers) return undefined;
  const { registerWindows } = subject.machine;
  // Turning the windows of a thread that runs would derail it.
  const isStill = session.stub.held.has(tid) || !hostThread(session.pid, tid).isRunning;
  const windows =
    registerWindows && isStill
      ? await readOuterWindows(session.stub, registers, registerWindows)
      : undefined;
  // A newer qemu reads even a stack's guard, which would hide an overflow.
  const isInaccessible = isCrashed ? await readInaccessible(session.stub) : () => false;
  const blocks: CopyTask['blocks'] = new Map();
  const task = { ...subject, registers, windows, blocks, auxiliaryVector: session.auxiliaryVector };
  for (;;) {
    const { walk, missing } = await pool.run('walkCopy', task);
    const [first] = missing;
    if (first === undefined) return walk;
    if (blocks.size >= MAX_BLOCKS) {
      const stop = `only ${MAX_COPY_MIB} MiB of the stack were read`;
      return { ...walk, stop, faultCause: undefined };
    }
    const goal = Math.min(MAX_BLOCKS, 8 * blocks.size + 2);
    for (
      let address = first;
      blocks.size < goal && !blocks.has(address);
      address += BigInt(BLOCK_SIZE)
    ) {
      const block = isInaccessible(address)
        ? undefined
        : await readMemory(session.stub, address, BLOCK_SIZE);
      blocks.set(address, block ?? null);
      if (!block) break;
    }
  }
}
