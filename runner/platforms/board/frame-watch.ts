// A frame that is larger than the stack's guard could step over it, and spoil variables in silence. So
// the machine stops at each call of such a function, and at each `alloca`. Since a stop is slow, a
// tripwire above the guard puts off the former until the stack is deep enough for the frame to matter.
import type { MemoryRegion } from '../../model/tuple.ts';
import { endOf, type Firmware } from './firmware.ts';
import type { FixedFrame } from './frames.ts';
import {
  breakpointPacket,
  guardThatStopped,
  stackGuardOf,
  watchpointPacket,
  type Guard,
} from './guards.ts';
import type { Processor } from './processors/processor.ts';

/** A guard this wide is left to catch an `alloca` by itself. */
const WIDE_GUARD = 2 ** 20;

export class FrameWatch {
  readonly #guard: MemoryRegion;
  /** A task may have a stack of its own among the variables below this, whose end kit-rt does not know. */
  readonly #floor: number;
  readonly #stackTop: number;
  readonly #allocations: Set<number>;
  readonly #untouchedFrames: number;
  /** The large frames that cannot reach the guard yet, the largest first. */
  #waiting: FixedFrame[];
  readonly #sizesByEntry = new Map<number, number>();

  constructor(firmware: Firmware, processor: Processor) {
    this.#guard = stackGuardOf(firmware, processor);
    const hasOnlyRegistersBelow =
      this.#guard.start <= processor.dataOffset + processor.registersEnd;
    this.#floor = hasOnlyRegistersBelow ? 0 : this.#guard.start;
    this.#allocations = new Set(this.#guard.size < WIDE_GUARD ? firmware.frames.allocations : []);
    this.#stackTop = endOf(firmware.stack);
    this.#untouchedFrames = processor.untouchedFrames;
    this.#waiting = firmware.frames.fixed
      .filter((frame) => this.#reachOf(frame) > this.#guard.size)
      .toSorted((a, b) => b.size - a.size);
    this.#watchFrom(processor.resumesAfterWatchpoint ? this.#stackTop : endOf(this.#guard));
  }

  /** The packets that set the breakpoints and the tripwire as they now stand. */
  get packets(): string[] {
    return [
      ...[...this.#sizesByEntry.keys(), ...this.#allocations].map(breakpointPacket),
      ...this.#tripwires().map(watchpointPacket),
    ];
  }

  isTripped(stop: string): boolean {
    return guardThatStopped(stop, this.#tripwires()) !== undefined;
  }

  /** Gives the size of the frame that is about to be made, if a watched function starts at `pc`. */
  frameAt(pc: number): number | undefined {
    return this.#sizesByEntry.get(pc);
  }

  allocatesAt(pc: number): boolean {
    return this.#allocations.has(pc);
  }

  /** Whether a frame that holds the address `anchor`, and reaches down to `depth`, does not fit. */
  overflows(anchor: number, depth: number): boolean {
    return this.#isOnStack(anchor) && depth < endOf(this.#guard);
  }

  /** A size near the largest number wraps the stack pointer, which then lies above its own frame. */
  allocationOverflows(framePointer: number, depth: number): boolean {
    const hasWrapped = this.#isOnStack(framePointer) && depth > framePointer + 1;
    return hasWrapped || this.overflows(framePointer, depth);
  }

  /** Gives the packets that keep the watch ahead of a stack that now reaches `depth`. */
  follow(depth: number, isTripped: boolean): string[] {
    const before = this.packets;
    const known = this.#isOnStack(depth) ? depth : this.#stackTop;
    const [wire] = isTripped ? this.#tripwires() : [];
    // The function that has tripped may be about to make a frame that no stop has checked.
    this.#watchFrom(wire ? Math.min(known, endOf(wire)) - (this.#waiting[0]?.size ?? 0) : known);
    const after = this.packets;
    return [
      ...before.filter((one) => !after.includes(one)).map((one) => one.replace('Z', 'z')),
      ...after.filter((one) => !before.includes(one)),
    ];
  }

  #isOnStack(address: number): boolean {
    return address >= this.#floor && address <= this.#stackTop;
  }

  #reachOf({ size }: FixedFrame): number {
    return size * this.#untouchedFrames;
  }

  #watchFrom(depth: number): void {
    const isNear = (frame: FixedFrame): boolean =>
      depth - this.#reachOf(frame) < endOf(this.#guard);
    for (const { entry, size } of this.#waiting.filter(isNear)) this.#sizesByEntry.set(entry, size);
    this.#waiting = this.#waiting.filter((frame) => !isNear(frame));
  }

  #tripwires(): Guard[] {
    return this.#waiting.slice(0, 1).map((frame) => ({
      start: endOf(this.#guard),
      size: this.#reachOf(frame),
      kind: 'stack',
      access: 'write',
    }));
  }
}
