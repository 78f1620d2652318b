import { Cursor, FormatError, type Encoding } from '../cursor.ts';

/** How an expression reads registers and memory. Both return undefined for an unavailable value. */
export interface ExpressionInputs {
  register(number: number): bigint | undefined;
  word(address: bigint): bigint | undefined;
}

const BINARY: Record<number, (a: bigint, b: bigint) => bigint> = {
  0x1a: (a, b) => a & b,
  0x1c: (a, b) => a - b,
  0x1e: (a, b) => a * b,
  0x21: (a, b) => a | b,
  0x22: (a, b) => a + b,
  0x24: (a, b) => a << (b & 63n),
  0x25: (a, b) => a >> (b & 63n),
  0x2a: (a, b) => BigInt(a >= b),
};

/**
 * Evaluates a DWARF expression, or returns undefined if an input is unavailable. It supports only
 * the operations that compilers and linkers put in call-frame information, so no branches.
 */
export function computeExpression(
  code: Uint8Array,
  encoding: Encoding,
  inputs: ExpressionInputs,
  initial: bigint[],
): bigint | undefined {
  const cursor = new Cursor(code, encoding);
  const stack = [...initial];
  const pop = (): bigint => {
    const value = stack.pop();
    if (value === undefined) throw new FormatError('an expression lacks an operand');
    return value;
  };
  const registerPlusOffset = (number: number): bigint | undefined => {
    const [base, offset] = [inputs.register(number), cursor.sleb()];
    return base === undefined ? undefined : base + BigInt(offset);
  };
  const operate = (opcode: number): bigint | undefined => {
    const binary = BINARY[opcode];
    if (binary) {
      const right = pop();
      return binary(pop(), right);
    }
    if (opcode >= 0x30 && opcode < 0x50) return BigInt(opcode - 0x30);
    if (opcode >= 0x70 && opcode < 0x90) return registerPlusOffset(opcode - 0x70);
    if (opcode >= 0x08 && opcode < 0x10) {
      const size = 1 << ((opcode - 0x08) >> 1);
      return opcode & 1 ? cursor.signed(size) : cursor.unsigned(size);
    }
    // prettier-ignore
    switch (opcode) {
      case 0x06: return inputs.word(pop());
      case 0x10: return BigInt(cursor.uleb());
      case 0x11: return BigInt(cursor.sleb());
      case 0x23: return pop() + BigInt(cursor.uleb());
      case 0x92: return registerPlusOffset(cursor.uleb());
      default: throw new FormatError(`unknown expression operation 0x${opcode.toString(16)}`);
    }
  };
  while (!cursor.isAtEnd) {
    const value = operate(cursor.u8());
    if (value === undefined) return undefined;
    stack.push(BigInt.asUintN(encoding.wordSize * 8, value));
  }
  return pop();
}
