// A project's variants must give what they would give one after another, since they share the source
// folder, ports and other fixed names. So that every core is busy, later ones still start early. The
// tracer keeps early work from touching anything shared, so it can be dropped and done again in turn.
import type { ChildOptions } from '../../../host/process/child.ts';
import { SpareCores } from './spare-cores.ts';
import { TemporaryEntries } from './temporary-entries.ts';

/** What the queue needs to know of one variant. */
export interface TurnTaker {
  /** Starts its work. The promise never rejects. */
  start(): Promise<void>;
  /** From now on, its work counts whatever happens, unless it is enclosed or tentative. */
  becomeFirst(): void;
  /** Stops its work, or discards it if it has ended. Resolves once its temporary files are gone. */
  drop(): Promise<void>;
  /** Its work has ended, and it is the first. Returns false if the work does not count. */
  tryLeave(): boolean;
  readonly state: 'waiting' | 'working' | 'done';
  readonly mayStartEarly: boolean;
  readonly isEarly: boolean;
  /** Its work is early even at the front of the queue, since it may turn out not to be wanted. */
  readonly isTentative: boolean;
}

export class Turns {
  readonly temporaryEntries = new TemporaryEntries<TurnTaker>();
  readonly #mostAtOnce: number;
  readonly #isStopped: () => boolean;
  readonly #queue: TurnTaker[] = [];
  readonly #joined: TurnTaker[] = [];
  readonly #spareCores: SpareCores;
  /** Resolves when no early work is left but in enclosures. It is undefined while none are needed. */
  enclosing: Promise<unknown> | undefined;
  #hasFirstShared = false;
  /** Variants mostly do the same. While they share things, to start one early would only waste cores. */
  #hasLastShared = false;

  /** `buildJobs` is how many commands all builds together may run. */
  constructor(mostAtOnce: number, buildJobs = mostAtOnce, isStopped = (): boolean => false) {
    this.#isStopped = isStopped;
    this.#mostAtOnce = mostAtOnce;
    this.#spareCores = new SpareCores(() => buildJobs - this.#workingCount);
  }

  join(taker: TurnTaker): void {
    if (this.#queue.length === 0) [this.#hasLastShared, this.enclosing] = [false, undefined];
    this.#queue.push(taker);
    this.#joined.push(taker);
    this.advance();
  }

  remove(taker: TurnTaker): void {
    this.#queue.splice(this.#queue.indexOf(taker), 1);
    this.advance();
  }

  /** The builds are over, and what they shared says nothing of the tests. */
  noteConfirmed(): void {
    this.#hasLastShared = false;
    this.advance();
  }

  /** Whether any work may go on beside that of the first, now or later. */
  get mayOverlap(): boolean {
    return this.#mostAtOnce > 1 && this.#queue.length > 1;
  }

  get #workingCount(): number {
    return this.#queue.filter(({ state }) => state === 'working').length;
  }

  /** The options for a build that shares the workers with the other variants' builds. */
  rationsFor(taker: TurnTaker): ChildOptions {
    return this.mayOverlap ? this.#spareCores.optionsFor(this.#joined.indexOf(taker)) : {};
  }

  /** The first is about to touch something shared, so all early work is dropped. */
  async clearForFirst(): Promise<void> {
    this.#hasFirstShared = true;
    await Promise.all(this.#queue.slice(1).map((taker) => taker.drop()));
  }

  /** Variants want the same port or file, so from now on early work is done in enclosures. */
  startEnclosing(): Promise<unknown> {
    if (this.enclosing) return this.enclosing;
    this.enclosing = Promise.all(this.#queue.slice(1).map((taker) => taker.drop()));
    // Those that had ended are waiting again now.
    this.advance();
    return this.enclosing;
  }

  /** Makes every variant start its work again. */
  dropAll(): void {
    for (const taker of this.#queue) void taker.drop();
  }

  /** Lets those leave whose work counts, and starts all that may start. */
  advance(): void {
    for (;;) {
      // In turn, a run that is stopped would never have come to the later variants.
      if (this.#isStopped()) for (const one of this.#queue) if (one.isEarly) void one.drop();
      const [first] = this.#queue;
      if (first?.state !== 'done' || !first.tryLeave()) break;
      this.#queue.shift();
      this.temporaryEntries.forget(first);
      [this.#hasLastShared, this.#hasFirstShared] = [this.#hasFirstShared, false];
    }
    const [first] = this.#queue;
    first?.becomeFirst();
    const allowsEarly =
      this.#mostAtOnce > 1 && !this.#isStopped() && !this.#hasFirstShared && !this.#hasLastShared;
    let room = this.#mostAtOnce - this.#workingCount;
    for (const taker of this.#queue) {
      const mayStart =
        (taker === first && !taker.isTentative) || (allowsEarly && room > 0 && taker.mayStartEarly);
      if (taker.state !== 'waiting' || !mayStart) continue;
      room--;
      void taker.start().then(() => this.advance());
    }
    this.#spareCores.lend();
  }
}
