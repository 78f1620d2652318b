import type { Child, ChildOptions } from '../../../host/process/child.ts';

/** Lends cores to builds that have more commands ready than the one that each may always run. */
export class SpareCores {
  readonly #countSpare: () => number;
  readonly #lent = new Map<Child, number>();
  #waiting: { child: Child; rank: number }[] = [];

  /** `countSpare` says how many cores there are to lend, including those that are lent already. */
  constructor(countSpare: () => number) {
    this.#countSpare = countSpare;
  }

  /** The options for a build. The one with the lowest rank is served first. */
  optionsFor(rank: number): Pick<ChildOptions, 'rationsCores' | 'onCoreNews'> {
    return {
      rationsCores: true,
      onCoreNews: (child, news) => {
        if (!this.#lent.has(child)) void child.gone.then(() => this.#forget(child));
        this.#lent.set(child, (this.#lent.get(child) ?? 0) - (news === 'freesCore' ? 1 : 0));
        if (news === 'wantsCore') this.#waiting.push({ child, rank });
        this.lend();
      },
    };
  }

  lend(): void {
    const lent = [...this.#lent.values()].reduce((sum, count) => sum + count, 0);
    this.#waiting.sort((a, b) => a.rank - b.rank);
    for (const { child } of this.#waiting.splice(0, Math.max(0, this.#countSpare() - lent))) {
      this.#lent.set(child, (this.#lent.get(child) ?? 0) + 1);
      child.grantCore();
    }
  }

  #forget(child: Child): void {
    this.#lent.delete(child);
    this.#waiting = this.#waiting.filter((one) => one.child !== child);
    this.lend();
  }
}
