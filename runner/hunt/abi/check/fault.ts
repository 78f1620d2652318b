import type { BuildFailure } from '../../../model/outcome.ts';
import type { Verdict } from '../../../model/result.ts';
import type { Signature } from '../signatures/types.ts';

/** Side 0 compiles `NAME.c`, and side 1 is the peer, which compiles `NAME.peer.c`. */
export type CompilerSide = 0 | 1;

export interface Pairing {
  caller: CompilerSide;
  callee: CompilerSide;
}

/** What a call that went wrong showed. `field` is an index into the fields of the call. */
export type Symptom = { field: number; sent: Buffer; arrived: Buffer } | { ending: Verdict };

/** What is wrong with one signature. */
export type Fault =
  /** `fact` is an index into the signature's layout facts, and `values` has each side's answer. */
  | { kind: 'layout'; fact: number; values: [number, number] }
  | ({ kind: 'call'; symptom: Symptom } & Pairing)
  | { kind: 'build'; failure: BuildFailure };

export interface Faulty {
  signature: Signature;
  fault: Fault;
  /** The larger failure that this one was shrunk from. */
  larger?: Faulty;
}

/** A failure of `count` signatures together that none of them has alone. */
export interface BatchFault extends Faulty {
  count: number;
}

/** The side that fails with no help from the other, if there is one. */
export function loneSideOf(fault: Fault): CompilerSide | undefined {
  if (fault.kind === 'call') return fault.caller === fault.callee ? fault.caller : undefined;
  if (fault.kind === 'layout' || fault.failure.step === 'link') return undefined;
  return fault.failure.step === 'peer' ? 1 : 0;
}

/** Shrinking keeps to one class, so that a disagreement never turns into one compiler's own bug. */
export const classOf = (fault: Fault): string => `${fault.kind} ${loneSideOf(fault)}`;
