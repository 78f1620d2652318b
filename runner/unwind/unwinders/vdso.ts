import { rowAt } from '../../binary/cfi/rows.ts';
import { lastAtOrBefore } from '../../binary/search.ts';
import { isInVdso, readVdsoDescriptions, VDSO_SIZE } from '../../binary/vdso.ts';
import { unlessMalformed } from '../program-image.ts';
import type { Guest, Position } from '../step.ts';
import { applyRow } from './rows.ts';

/**
 * If a thread was interrupted in one of the vDSO's functions, steps to that function's caller. The
 * function only makes a system call, and without its frame a stack is the same under every qemu.
 */
export function leaveVdso(position: Position, guest: Guest): Position {
  const { pc, isInterrupted } = position;
  const { vdsoBase, memory, program } = guest;
  if (!isInterrupted || !isInVdso(pc, vdsoBase) || guest.signalFrameAt(pc)) return position;
  const row = unlessMalformed(() => {
    const bytes = memory.bytes(vdsoBase, VDSO_SIZE);
    const description = bytes && lastAtOrBefore(readVdsoDescriptions(bytes, vdsoBase), pc);
    return description && pc < description.end
      ? rowAt(description, pc, program.executable.header)
      : undefined;
  });
  const step = row && applyRow(row, position, guest);
  // The caller counts as interrupted, since it need not make a frame for such a call.
  return step?.kind === 'caller' ? { ...step.position, isInterrupted } : position;
}
