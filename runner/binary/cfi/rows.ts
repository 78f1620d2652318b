import { Cursor, FormatError, type Encoding } from '../cursor.ts';
import type { RegisterRule, UnwindRow } from '../unwind-row.ts';
import type { CommonEntry, FrameDescription } from './entries.ts';

const MAX_REGISTER = 4095;
const MAX_REMEMBERED = 64;

/** Runs a frame description's instructions up to `address`, and gives the unwind rules there. */
export function rowAt(
  description: FrameDescription,
  address: bigint,
  encoding: Encoding,
): UnwindRow {
  const state = new RuleState(description.common, description.start);
  state.run(new Cursor(description.common.instructions, encoding), address);
  state.initialRules = new Map(state.row.rules);
  state.run(new Cursor(description.instructions, encoding), address);
  return state.row;
}

/** Gives the largest offset of the frame address, and whether it ever counts from a second register. */
export function frameShapeOf(
  description: FrameDescription,
  encoding: Encoding,
): { size: number; hasFramePointer: boolean } {
  const state = new RuleState(description.common, description.start);
  for (const { instructions } of [description.common, description])
    state.run(new Cursor(instructions, encoding), description.end);
  return { size: state.largestOffset, hasFramePointer: state.baseRegisters.size > 1 };
}

class RuleState {
  row: UnwindRow;
  largestOffset = 0;
  readonly baseRegisters = new Set<number>();
  initialRules = new Map<number, RegisterRule>();
  readonly #common: CommonEntry;
  readonly #remembered: UnwindRow[] = [];
  #location: bigint;

  constructor(common: CommonEntry, start: bigint) {
    this.#common = common;
    this.#location = start;
    const frameAddress = { register: -1, offset: 0n };
    this.row = { frameAddress, rules: new Map(), returnRegister: common.returnRegister };
  }

  run(cursor: Cursor, address: bigint): void {
    while (!cursor.isAtEnd && this.#location <= address) this.#step(cursor);
  }

  #step(cursor: Cursor): void {
    const opcode = cursor.u8();
    const scaled = (value: number): bigint => BigInt(value) * BigInt(this.#common.dataAlignment);
    const saved = (value: number): RegisterRule => ({ kind: 'saved', offset: scaled(value) });
    const block = (): Uint8Array => cursor.take(cursor.uleb());
    const low = opcode & 0x3f;
    // prettier-ignore
    switch (opcode < 0x40 ? opcode : opcode & 0xc0) {
      case 0x40: return this.#advance(low);
      case 0x80: return this.#set(low, saved(cursor.uleb()));
      case 0xc0: return this.#restore(low);
      case 0x00: return;
      case 0x02: return this.#advance(cursor.u8());
      case 0x03: return this.#advance(cursor.u16());
      case 0x04: return this.#advance(cursor.u32());
      case 0x05: return this.#set(cursor.uleb(), saved(cursor.uleb()));
      case 0x06: return this.#restore(cursor.uleb());
      case 0x07: return this.#set(cursor.uleb(), { kind: 'undefined' });
      case 0x08: return this.#set(cursor.uleb(), undefined);
      case 0x09: return this.#set(cursor.uleb(), { kind: 'register', register: cursor.uleb() });
      case 0x0a: return this.#remember();
      case 0x0b: return this.#recall();
      case 0x0c: return this.#define({ register: cursor.uleb(), offset: BigInt(cursor.uleb()) });
      case 0x0d: return this.#define({ register: cursor.uleb() });
      case 0x0e: return this.#define({ offset: BigInt(cursor.uleb()) });
      case 0x0f: return void (this.row.frameAddress = { code: block() });
      case 0x10: return this.#set(cursor.uleb(), { kind: 'saved-expression', code: block() });
      case 0x11: return this.#set(cursor.uleb(), saved(cursor.sleb()));
      case 0x12: return this.#define({ register: cursor.uleb(), offset: scaled(cursor.sleb()) });
      case 0x13: return this.#define({ offset: scaled(cursor.sleb()) });
      case 0x14: return this.#set(cursor.uleb(), { kind: 'value', offset: scaled(cursor.uleb()) });
      case 0x15: return this.#set(cursor.uleb(), { kind: 'value', offset: scaled(cursor.sleb()) });
      case 0x16: return this.#set(cursor.uleb(), { kind: 'value-expression', code: block() });
      // This toggles return address signing. The walker masks every return address anyway.
      case 0x2d: return;
      // This gives the size of pushed arguments, which only exception handling needs.
      case 0x2e: return void cursor.uleb();
      case 0x2f: return this.#set(cursor.uleb(), saved(-cursor.uleb()));
      default: throw new FormatError(`unknown call-frame instruction 0x${opcode.toString(16)}`);
    }
  }

  #advance(delta: number): void {
    this.#location += BigInt(delta) * BigInt(this.#common.codeAlignment);
  }

  #set(register: number, rule: RegisterRule | undefined): void {
    if (register > MAX_REGISTER) throw new FormatError(`no register has the number ${register}`);
    if (rule) this.row.rules.set(register, rule);
    else this.row.rules.delete(register);
  }

  #restore(register: number): void {
    this.#set(register, this.initialRules.get(register));
  }

  #define(change: { register?: number; offset?: bigint }): void {
    const old = this.row.frameAddress;
    this.row.frameAddress = { ...('code' in old ? { register: -1, offset: 0n } : old), ...change };
    this.largestOffset = Math.max(this.largestOffset, Number(change.offset ?? 0));
    if (change.register !== undefined) this.baseRegisters.add(change.register);
  }

  #remember(): void {
    if (this.#remembered.length === MAX_REMEMBERED) throw new FormatError('too many saved states');
    this.#remembered.push({ ...this.row, rules: new Map(this.row.rules) });
  }

  #recall(): void {
    const row = this.#remembered.pop();
    if (!row) throw new FormatError('a state is restored that was never saved');
    this.row = row;
  }
}
