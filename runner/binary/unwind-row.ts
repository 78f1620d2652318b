/**
 * How to recover one of the caller's registers. Offsets count from the frame address, which is the
 * caller's stack pointer at the call.
 */
export type RegisterRule =
  | { kind: 'undefined' }
  | { kind: 'saved'; offset: bigint }
  | { kind: 'value'; offset: bigint }
  | { kind: 'register'; register: number }
  | { kind: 'saved-expression'; code: Uint8Array }
  | { kind: 'value-expression'; code: Uint8Array };

/**
 * The rules for recovering the caller's registers at one instruction of a function. A register with
 * no rule is unchanged.
 */
export interface UnwindRow {
  frameAddress: { register: number; offset: bigint } | { code: Uint8Array };
  rules: Map<number, RegisterRule>;
  returnRegister: number;
}
