import type { Question } from '../../../host/process/protocol.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import type { CoveredPlaces } from './covered-places.ts';
import { Enclosure } from './enclosure.ts';

/** Opens the enclosures of one run, until the system has refused one. */
export class Enclosures {
  readonly #workspace: Workspace;
  readonly #findPlaces: () => CoveredPlaces;
  #places: CoveredPlaces | undefined;
  #arePossible = true;

  /** `findPlaces` has to list the sources, so it is called only if variants clash. */
  constructor(workspace: Workspace, findPlaces: () => CoveredPlaces) {
    this.#workspace = workspace;
    this.#findPlaces = findPlaces;
  }

  /** Whether enclosed tests would notice nothing if another test did this. */
  couldHold(question: Question, subject: string): boolean {
    if (!this.#arePossible || question === 'share') return false;
    return question === 'network' || (this.#places ??= this.#findPlaces()).covers(subject);
  }

  async open(): Promise<Enclosure | undefined> {
    if (!this.#arePossible) return undefined;
    const enclosure = await Enclosure.open((this.#places ??= this.#findPlaces()), this.#workspace);
    this.#arePossible &&= enclosure !== undefined;
    return enclosure;
  }
}
