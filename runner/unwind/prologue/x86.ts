import { add, clobber, does, type Decoder, type Effect, type Instruction } from './instruction.ts';
import { readX86, type X86Fields } from './x86-format.ts';

/** The numbers of the stack and frame pointers in machine code. DWARF's differ on x86-64. */
const [CODED_SP, CODED_BP] = [4, 5];
const [ADD, SUBTRACT, COMPARE] = [0, 5, 7];

/** Only the stack and frame pointers are followed, since nothing else leads to the caller. */
export function x86Decoder(wordSize: number): Decoder {
  const [SP, BP] = wordSize === 8 ? [7, 6] : [CODED_SP, CODED_BP];
  const followed = (coded: number | undefined): number | undefined =>
    coded === CODED_SP ? SP : coded === CODED_BP ? BP : undefined;
  const moveStack = (amount: number): Effect => ({ op: 'add', to: SP, from: SP, amount });
  const push = does(moveStack(-wordSize));
  const pop = does(moveStack(wordSize));

  /** `to` gets `from` plus `amount`, or an unknown value if `from` is not followed. */
  function assign(to: number | undefined, from?: number, amount = 0): Instruction {
    const [target, source] = [followed(to), followed(from)];
    if (target === undefined) return {};
    return source === undefined ? clobber(target) : add(target, source, amount);
  }

  function onRegisters(fields: X86Fields): Instruction {
    const { opcode, isWord, field, direct, memory, immediate } = fields;
    const whole = (register: number | undefined): number | undefined =>
      isWord ? register : undefined;
    const operation = field & 7;
    // prettier-ignore
    switch (opcode) {
      case 0x01: case 0x21: case 0x29: case 0x31: return assign(direct); // add, and, sub, xor
      case 0x03: case 0x23: case 0x2b: case 0x33: return assign(field);
      case 0x89: return assign(direct, whole(field)); // mov
      case 0x8b: return assign(field, whole(direct));
      case 0x8d: return assign(field, whole(memory?.base), memory?.offset); // lea
      case 0x81: case 0x83:
        if (operation === COMPARE) return {};
        if (operation !== ADD && operation !== SUBTRACT) return assign(direct);
        return assign(direct, whole(direct), operation === ADD ? immediate : -immediate);
      default: return {};
    }
  }

  return (cursor) => {
    const start = cursor.offset;
    const fields = readX86(cursor, wordSize);
    const { opcode, inOpcode, field, immediate } = fields;
    const jump = cursor.offset - start + immediate;
    if (opcode >> 4 === 0x07 || opcode >> 4 === 0x18 || opcode >> 2 === 0x38) return { jump };
    if (opcode >> 3 === 0x0a)
      return inOpcode === CODED_BP
        ? does(moveStack(-wordSize), { op: 'store', from: BP, base: SP, offset: 0 })
        : push;
    if (opcode >> 3 === 0x0b)
      return inOpcode === CODED_BP ? does(moveStack(wordSize), { op: 'clobber', to: BP }) : pop;
    // prettier-ignore
    switch (opcode) {
      case 0x68: case 0x6a: case 0x9c: return push;
      case 0x8f: case 0x9d: return pop;
      case 0xc9: return does({ op: 'add', to: SP, from: BP, amount: wordSize }, { op: 'clobber', to: BP }); // leave
      case 0xc2: case 0xc3: return { flow: 'away', isReturn: true };
      // A call of the next instruction is how 32-bit code learns its own address.
      case 0xe8: return immediate === 0 ? push : { flow: 'call' };
      case 0xe9: case 0xeb: return { flow: 'away', jump };
      case 0xcc: case 0xf4: case 0x10b: return { flow: 'away' }; // int3, hlt, ud2
      case 0xff: return [{}, {}, CALL, {}, COMPUTED_JUMP, {}, push][field & 7] ?? {};
      default: return onRegisters(fields);
    }
  };
}

const CALL: Instruction = { flow: 'call' };
const COMPUTED_JUMP: Instruction = { flow: 'away', isComputed: true };
