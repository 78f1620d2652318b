import type { Child, ChildOptions } from '../../../host/process/child.ts';
import type { Question } from '../../../host/process/protocol.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { Cancelled, unlessThrown } from '../../../model/errors.ts';
import type { Stint } from '../../job.ts';
import type { Enclosure } from './enclosure.ts';
import type { Turns, TurnTaker } from './turns.ts';

interface WorkOptions {
  /** Says whether an enclosure would help with what a command has asked. */
  couldEnclose?: (question: Question, subject: string) => boolean;
  /** The work is tentative until this resolves. With false it is dropped, and `take` gives undefined. */
  isWanted?: Promise<boolean>;
}

/** One variant's place among the `Turns`: first for its build, and later for its tests. */
export class VariantTurn implements TurnTaker, Stint {
  state: TurnTaker['state'] = 'done';
  mayStartEarly = true;
  isEarly = false;
  isDropped = false;
  /** Some of its work has touched something shared, or has had to be done again. */
  hasClashed = false;
  /** The work must set `enclosure` before it starts a command. */
  isEnclosed = false;
  enclosure: Enclosure | undefined;
  wasEnclosureTrue = false;
  isTentative = false;
  /** The enclosure in which a test has failed. It is kept until the variant's turn. */
  #suspect: Enclosure | undefined;
  #options: WorkOptions = {};
  readonly #turns: Turns;
  readonly #children = new Set<Child>();
  #work: () => Promise<void> = () => Promise.resolve();
  #working = Promise.resolve();
  #deliver = (): void => {};
  #onDrop = (): void => {};
  #heldBack: (() => void)[] = [];
  /** Resolves when no early work is left that could disturb this variant's, or be disturbed. */
  #clearing: Promise<void> | undefined;
  #isAlone = false;

  constructor(turns: Turns) {
    this.#turns = turns;
  }

  /** Gives what `work` gives after that of all earlier variants. It may be called more than once. */
  take<T>(work: () => Promise<T>): Promise<T>;
  take<T>(work: () => Promise<T>, options: WorkOptions): Promise<T | undefined>;
  take<T>(work: () => Promise<T>, options: WorkOptions = {}): Promise<T | undefined> {
    this.#options = options;
    this.isTentative = options.isWanted !== undefined;
    return new Promise((resolve) => {
      void options.isWanted?.then((isSo) =>
        isSo ? this.#confirm() : this.#withdraw().then(() => resolve(undefined)),
      );
      this.#work = async () => {
        const outcome = work();
        this.#deliver = () => resolve(outcome);
        await outcome.catch(() => {});
      };
      Object.assign(this, {
        state: 'waiting',
        mayStartEarly: true,
        isEarly: true,
        hasClashed: false,
      });
      this.#turns.join(this);
    });
  }

  #confirm(): void {
    [this.isTentative, this.mayStartEarly] = [false, true];
    this.#turns.noteConfirmed();
  }

  async #withdraw(): Promise<void> {
    this.#waitForTurn();
    await this.#working;
    this.#turns.remove(this);
  }

  start(): Promise<void> {
    this.state = 'working';
    this.isDropped = this.#isAlone = false;
    this.#clearing = undefined;
    if (!this.isEarly) this.#examineSuspect();
    this.isEnclosed = this.isEarly && this.#turns.enclosing !== undefined;
    return (this.#working = this.#work().then(() => {
      this.state = 'done';
      if (this.isDropped) this.#undo();
    }));
  }

  #examineSuspect(): void {
    this.wasEnclosureTrue = unlessThrown(() => this.#suspect?.isTrue()) ?? false;
    this.#suspect?.remove();
    this.#suspect = undefined;
  }

  becomeFirst(): void {
    if (this.isEnclosed || this.isTentative) return;
    this.isEarly = false;
    for (const action of this.#heldBack.splice(0)) action();
  }

  tryLeave(): boolean {
    if (this.isTentative) return false;
    if (this.enclosure && !unlessThrown(() => this.enclosure?.tryMoveOut())) {
      this.#waitForTurn();
      return false;
    }
    this.#leaveEnclosure();
    this.becomeFirst();
    this.#deliver();
    return true;
  }

  #leaveEnclosure(): void {
    if (this.enclosure !== this.#suspect) this.enclosure?.remove();
    [this.enclosure, this.isEnclosed] = [undefined, false];
  }

  async drop(): Promise<void> {
    if (this.state === 'waiting') return;
    this.isDropped = this.hasClashed = true;
    this.#heldBack = [];
    for (const child of this.#children) child.cancel();
    queueMicrotask(this.#onDrop);
    if (this.state === 'done') this.#undo();
    else if (this.#turns.temporaryEntries.madeBy(this).length > 0) await this.#working;
  }

  #undo(): void {
    this.#turns.temporaryEntries.undo(this);
    this.#leaveEnclosure();
    this.state = 'waiting';
  }

  onceItCounts(action: () => void): void {
    if (this.isDropped) return;
    if (this.isEarly) this.#heldBack.push(action);
    else action();
  }

  onDrop(listener: () => void): void {
    this.#onDrop = listener;
  }

  noteFailure(): void {
    if (!this.isEnclosed) return;
    this.#suspect ??= this.enclosure;
    this.#waitForTurn();
  }

  get rations(): ChildOptions {
    return this.#turns.rationsFor(this);
  }

  /** Throws if the work is early, which is then done again in its turn. */
  requireTurn(): void {
    if (this.isEarly) this.#waitForTurn();
    this.throwIfDropped();
  }

  throwIfDropped(): void {
    if (this.isDropped) throw new Cancelled();
  }

  /** Call this before kit-rt itself changes something shared. */
  share(): void {
    this.requireTurn();
    void this.#clear();
  }

  /**
   * Starts a traced command that may change `ownFolders` freely. With `alwaysAsks`, the variant learns
   * whether it touches anything shared, even if no other is there to be disturbed.
   */
  launch(
    workspace: Workspace,
    command: string[],
    options: ChildOptions & { ownFolders: string[] },
    alwaysAsks = false,
  ): Child {
    this.throwIfDropped();
    const { temporaryEntries, mayOverlap } = this.#turns;
    const asks = !this.#isAlone && (mayOverlap || alwaysAsks || this.isEarly);
    if (this.isEnclosed && !this.enclosure) this.requireTurn();
    const child = workspace.launch(command, {
      ...options,
      ...this.enclosure?.options,
      ownFolders: asks ? options.ownFolders : undefined,
      temporaryFolders: temporaryEntries.folders,
      knownEntries: asks ? temporaryEntries.seenBy(this) : undefined,
      onQuestion: (...question) => this.#answer(...question),
    });
    this.#children.add(child);
    void child.gone.then(() => this.#children.delete(child));
    return child;
  }

  #answer(child: Child, question: Question, subject: string): void {
    if (this.isDropped) return child.cancel();
    const { temporaryEntries, enclosing } = this.#turns;
    const proceed = (): void => child.proceed('once');
    // A name that is not UTF-8 has come here changed, so its file could not be found again.
    const isUnderstood = !this.#clearing && !this.isEnclosed && !subject.includes('\uFFFD');
    const isFile = question === 'look' || question === 'change';
    const isCovered = (): boolean =>
      isUnderstood && !this.isTentative && Boolean(this.#options.couldEnclose?.(question, subject));
    if (enclosing && isCovered()) void enclosing.then(proceed);
    else if (isUnderstood && isFile && temporaryEntries.tryUse(this, subject, question)) proceed();
    else if (isCovered()) void this.#turns.startEnclosing().then(proceed);
    else if (this.isEarly) this.#waitForTurn();
    else void this.#clear().then(() => child.proceed('always'));
  }

  #waitForTurn(): void {
    this.mayStartEarly = false;
    void this.drop();
  }

  #clear(): Promise<void> {
    this.hasClashed = true;
    return (this.#clearing ??= this.#turns.clearForFirst().then(() => void (this.#isAlone = true)));
  }
}
