import type { Child } from '../../../host/process/child.ts';

/** Holds the commands whose background processes outlive them, such as a fixture that starts a server. */
export class Lingerers {
  readonly #children: Child[] = [];

  add(child: Child): void {
    this.#children.push(child);
  }

  /** Kills whatever the commands have left running. */
  async end(): Promise<void> {
    const children = this.#children.splice(0);
    for (const child of children) child.cancel();
    await Promise.all(children.map((child) => child.gone));
  }
}
