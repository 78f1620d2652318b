import type { Machine } from '../../model/machine.ts';
import type { Effect } from './instruction.ts';

/**
 * A register's value, as an offset from zero, or from the stack pointer or return address that the
 * function had on entry.
 */
interface Value {
  base: 'zero' | 'stack' | 'link';
  amount: number;
}

/** What is known about the registers and the stack just before an instruction runs. */
export interface FrameState {
  values: Map<number, Value>;
  /**
   * Where the return address and the caller's frame pointers were first saved. Each register maps
   * to an offset from the stack pointer on entry.
   */
  slots: Map<number, number>;
}

export const entryState = ({ stackPointer, linkRegister = -1 }: Machine): FrameState => ({
  values: new Map([
    [stackPointer, { base: 'stack', amount: 0 }],
    [linkRegister, { base: 'link', amount: 0 }],
  ]),
  slots: new Map(),
});

export function stackOffsetOf(state: FrameState, register: number): number | undefined {
  const value = state.values.get(register);
  return value?.base === 'stack' ? value.amount : undefined;
}

export function afterEffects(before: FrameState, effects: Effect[], machine: Machine): FrameState {
  if (effects.length === 0) return before;
  const { linkRegister = -1, framePointers } = machine;
  const state = { values: new Map(before.values), slots: new Map(before.slots) };
  for (const effect of effects) {
    if (effect.op !== 'store') {
      const value = resultOf(effect, state.values);
      if (value) state.values.set(effect.to, value);
      else state.values.delete(effect.to);
      continue;
    }
    const base = stackOffsetOf(state, effect.base);
    const saved = state.values.get(effect.from)?.base === 'link' ? linkRegister : effect.from;
    const matters = saved === linkRegister || framePointers.includes(saved);
    if (matters && base !== undefined && !state.slots.has(saved))
      state.slots.set(saved, base + effect.offset);
  }
  return state;
}

/** Forgets every register but the stack and frame pointers, since a callee may change the rest. */
export function afterCall({ values, slots }: FrameState, machine: Machine): FrameState {
  const kept = [machine.stackPointer, ...machine.framePointers];
  return { values: new Map([...values].filter(([register]) => kept.includes(register))), slots };
}

function resultOf(effect: Effect, values: FrameState['values']): Value | undefined {
  if (effect.op === 'add') {
    if (effect.from === undefined) return { base: 'zero', amount: effect.amount };
    const from = values.get(effect.from);
    return from && { base: from.base, amount: from.amount + effect.amount };
  }
  if (effect.op !== 'combine') return undefined;
  const [from, other] = [values.get(effect.from), values.get(effect.other)];
  if (!from || !other) return undefined;
  const amount = from.amount + effect.sign * other.amount;
  if (other.base === 'zero') return { base: from.base, amount };
  return from.base === 'zero' && effect.sign > 0 ? { base: other.base, amount } : undefined;
}
