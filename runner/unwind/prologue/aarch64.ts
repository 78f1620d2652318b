import {
  add,
  bits,
  clobber,
  does,
  signExtend,
  store,
  type Decoder,
  type Effect,
  type Instruction,
} from './instruction.ts';

/** Register 31 means the stack pointer in some operands, and the zero register in the rest. */
const SP = 31;

export const decodeAarch64: Decoder = (cursor) => {
  // Instructions are little-endian even when data is big-endian.
  const word = cursor.take(4).reduceRight((high, byte) => (high << 8) | byte, 0);
  const group = bits(word, 25, 4);
  if (group >> 1 === 5) return branch(word);
  if (group >> 1 === 4) return withImmediate(word);
  if ((group & 5) === 4) return transfer(word);
  const [rd, rn] = [word & 31, bits(word, 5, 5)];
  if (word >>> 16 === 0) return { flow: 'away' }; // udf
  if ((word & 0xffa0f800) === 0x04205000) return clobber(rd); // addvl, addpl
  if ((group & 7) !== 5) return {};
  const isExtendedAdd = bits(word, 21, 9) === 0x59;
  const isMove = word >>> 21 === 0x550 && rn === SP && bits(word, 10, 6) === 0;
  if (isMove && rd !== SP && bits(word, 16, 5) !== SP) return add(rd, bits(word, 16, 5), 0);
  return rd !== SP || isExtendedAdd ? clobber(rd) : {};
};

function branch(word: number): Instruction {
  if (bits(word, 26, 5) === 5) {
    return word < 0 ? { flow: 'call' } : { flow: 'away', jump: 4 * signExtend(word, 26) };
  }
  if (word >>> 24 === 0x54 || bits(word, 25, 6) === 0x1a)
    return { jump: 4 * signExtend(word >> 5, 19) };
  if (bits(word, 25, 6) === 0x1b) return { jump: 4 * signExtend(word >> 5, 14) };
  if (word >>> 21 === 0x6a1) return { flow: 'away' }; // brk
  if (word >>> 25 !== 0x6b) return {};
  const kind = bits(word, 21, 2);
  return { flow: kind === 1 ? 'call' : 'away', isReturn: kind === 2, isComputed: kind === 0 };
}

function withImmediate(word: number): Instruction {
  const [rd, rn, kind] = [word & 31, bits(word, 5, 5), bits(word, 23, 6)];
  if (word >>> 23 === 0x122 || word >>> 23 === 0x1a2) {
    const amount = bits(word, 10, 12) << (12 * bits(word, 22, 1));
    return add(rd, rn, bits(word, 30, 1) ? -amount : amount);
  }
  const alignsStack = kind === 0x24 && bits(word, 29, 2) !== 3;
  return rd !== SP || alignsStack ? clobber(rd) : {};
}

function transfer(word: number): Instruction {
  const [rt, base, isVector] = [word & 31, bits(word, 5, 5), bits(word, 26, 1) === 1];
  const [isLoad, size, form] = [bits(word, 22, 1) === 1, word >>> 30, bits(word, 27, 3)];
  const isPair = form === 5;
  if (!isPair && form !== 7) return {};
  const scale = isVector ? 4 << size : size === 2 ? 8 : 4;
  const isWord = !isVector && size === (isPair ? 2 : 3);
  if (!isPair && bits(word, 24, 1)) {
    if (isVector || rt === SP) return {};
    return isLoad ? clobber(rt) : isWord ? store(rt, base, 8 * bits(word, 10, 12)) : {};
  }
  if (!isPair && bits(word, 21, 1)) return isLoad && !isVector && rt !== SP ? clobber(rt) : {};

  const offset = isPair ? scale * signExtend(word >> 15, 7) : signExtend(word >> 12, 9);
  // Mode 1 updates the base register after the access, and mode 3 updates it before.
  const indexing = bits(word, isPair ? 23 : 10, 2);
  const effects = (isPair ? [rt, bits(word, 10, 5)] : [rt]).flatMap((register, index): Effect[] => {
    if (isVector || register === SP) return [];
    if (isLoad) return [{ op: 'clobber', to: register }];
    const at = (indexing === 1 ? 0 : offset) + 8 * index;
    return isWord ? [{ op: 'store', from: register, base, offset: at }] : [];
  });
  if (indexing & 1) effects.push({ op: 'add', to: base, from: base, amount: offset });
  return does(...effects);
}
