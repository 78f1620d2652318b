import type { Machine } from '../../model/machine.ts';
import type { Effect } from './instruction.ts';

/** A constant, or a distance from the stack pointer at the function's entry. */
interface Value {
  isOnStack: boolean;
  amount: number;
}

/** What is known before an instruction runs. */
export interface State {
  values: Map<number, Value>;
  /** Where the caller's link register and frame pointers were first stored. */
  slots: Map<number, number>;
}

export const entryState = (machine: Machine): State => ({
  values: new Map([[machine.stackPointer, { isOnStack: true, amount: 0 }]]),
  slots: new Map(),
});

export function stackOffsetOf(state: State, register: number): number | undefined {
  const value = state.values.get(register);
  return value?.isOnStack ? value.amount : undefined;
}

export function afterEffects(before: State, effects: Effect[], machine: Machine): State {
  if (effects.length === 0) return before;
  const state = { values: new Map(before.values), slots: new Map(before.slots) };
  for (const effect of effects) {
    if (effect.op !== 'store') {
      const value = resultOf(effect, state.values);
      if (value) state.values.set(effect.to, value);
      else state.values.delete(effect.to);
      continue;
    }
    const base = stackOffsetOf(state, effect.base);
    const matters =
      effect.from === machine.linkRegister || machine.framePointers.includes(effect.from);
    if (matters && base !== undefined && !state.slots.has(effect.from)) {
      state.slots.set(effect.from, base + effect.offset);
    }
  }
  return state;
}

/** A callee may change any register but these. */
export function afterCall({ values, slots }: State, machine: Machine): State {
  const kept = [machine.stackPointer, ...machine.framePointers];
  return { values: new Map([...values].filter(([register]) => kept.includes(register))), slots };
}

function resultOf(effect: Effect, values: State['values']): Value | undefined {
  if (effect.op === 'add') {
    const from =
      effect.from === undefined ? { isOnStack: false, amount: 0 } : values.get(effect.from);
    return from && { isOnStack: from.isOnStack, amount: from.amount + effect.amount };
  }
  if (effect.op !== 'combine') return undefined;
  const [from, other] = [values.get(effect.from), values.get(effect.other)];
  if (!from || !other || (other.isOnStack && (from.isOnStack || effect.sign < 0))) return undefined;
  const amount = from.amount + effect.sign * other.amount;
  return { isOnStack: from.isOnStack || other.isOnStack, amount };
}
