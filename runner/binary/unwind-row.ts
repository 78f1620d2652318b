/** Where a caller's register is, in terms of the frame address: its stack pointer at the call. */
export type RegisterRule =
  | { kind: 'undefined' }
  | { kind: 'saved'; offset: bigint }
  | { kind: 'value'; offset: bigint }
  | { kind: 'register'; register: number }
  | { kind: 'saved-expression'; code: Uint8Array }
  | { kind: 'value-expression'; code: Uint8Array };

/** How to get from one instruction of a function to its caller. A register with no rule is unchanged. */
export interface UnwindRow {
  frameAddress: { register: number; offset: bigint } | { code: Uint8Array };
  rules: Map<number, RegisterRule>;
  returnRegister: number;
}
