import type { FunctionSymbol } from '../../binary/executable.ts';
import type { Machine } from '../../model/machine.ts';
import { decodeAarch64 } from './aarch64.ts';
import { decodeArm } from './arm.ts';
import type { Decoder } from './instruction.ts';
import { decodeLoongarch } from './loongarch.ts';
import { mipsDecoder } from './mips.ts';
import { decodePower } from './power.ts';
import { decodeRiscv } from './riscv.ts';
import { decodeS390x } from './s390x.ts';
import { thumbDecoder } from './thumb.ts';
import { x86Decoder } from './x86.ts';

const PLAIN_DECODERS: Partial<Record<string, Decoder>> = {
  aarch64: decodeAarch64,
  i386: x86Decoder(4),
  power: decodePower,
  s390x: decodeS390x,
  'x86-64': x86Decoder(8),
};

/** Gives a decoder if the machine's code can be read from end to end, with no knowledge of its functions. */
export const plainDecoderOf = ({ instructions }: Machine): Decoder | undefined =>
  instructions && PLAIN_DECODERS[instructions];

export function decoderFor(
  machine: Machine,
  { start, isThumb }: FunctionSymbol,
): Decoder | undefined {
  if (machine.instructions === 'arm') return isThumb ? thumbDecoder() : decodeArm;
  if (machine.instructions === 'mips') return mipsDecoder(start);
  if (machine.instructions === 'riscv') return decodeRiscv;
  return machine.instructions === 'loongarch' ? decodeLoongarch : plainDecoderOf(machine);
}
