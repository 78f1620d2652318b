import type { Snapshot } from '../../host/cache/snapshot.ts';
import { languageOf } from '../../model/text/language.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import { HeaderInputs, tidyPath, type CompileStep } from './headers.ts';
import { UNKNOWN_INPUTS, type TrackedInputs } from './inputs.ts';
import { InputLedger, type InputsByBuild } from './ledger.ts';
import { LinkInputs } from './libraries.ts';
import { parseMakeRules } from './make-rules.ts';

export interface Tracking {
  /** False if nothing in the run needs to know the inputs, as with `--no-cache`. */
  isOn: boolean;
  /**
   * The inputs of earlier builds. Only `--watch` passes this, and it then also gets the inputs of
   * builds that fail.
   */
  memory?: InputsByBuild;
}

/**
 * Whether a compiler prints a make dependency rule for this source. It prints none for plain
 * assembly, which is not preprocessed.
 */
export const isPreprocessed = (source: string): boolean =>
  !['assembler', 'linkable', undefined].includes(languageOf(source));

/**
 * Turns the files that compilers and linkers report into `TrackedInputs`. In each method,
 * `startedAt` is the time at which the tool started.
 */
export class InputTracker {
  readonly isOn: boolean;
  readonly isWatching: boolean;
  readonly ledger: InputLedger;
  readonly headers: HeaderInputs;
  readonly libraries: LinkInputs;
  readonly #snapshot: Snapshot;

  constructor({ cache, snapshot, workspace }: ToolRunner, { isOn, memory }: Tracking) {
    this.isOn = isOn;
    this.isWatching = memory !== undefined;
    this.ledger = new InputLedger(cache, snapshot, memory);
    this.headers = new HeaderInputs(snapshot);
    this.libraries = new LinkInputs(snapshot, workspace.scratch);
    this.#snapshot = snapshot;
  }

  compiled(step: CompileStep, source: string, headers: string[], startedAt: number): TrackedInputs {
    if (!this.isOn) return UNKNOWN_INPUTS;
    const { inputs, isCertain } = this.headers.trackedInputsOf(step, source, headers);
    const isSourceUnmodified = this.#snapshot.isUnmodifiedSince(source, startedAt);
    return this.ledger.confirm({ inputs, isCertain: isCertain && isSourceUnmodified }, startedAt);
  }

  /** Like `compiled`, but takes the headers from the source's rule in a dependency file. */
  compiledByRules(
    step: CompileStep,
    source: string,
    rules: string[][],
    startedAt: number,
  ): TrackedInputs {
    const rule = isPreprocessed(source)
      ? rules.find(([first = '']) => tidyPath(first) === tidyPath(source))
      : [];
    const { inputs, isCertain } = this.compiled(step, source, rule?.slice(1) ?? [], startedAt);
    return { inputs, isCertain: isCertain && rule !== undefined };
  }

  parseRules(text: string): string[][] {
    return parseMakeRules(text, (name) => this.#snapshot.isFile(name));
  }

  /**
   * The inputs of a link. `given` has the user's objects and archives, which `command` may omit.
   */
  linked(command: string[], given: string[], depfile: string, startedAt: number): TrackedInputs {
    return this.ledger.confirm(this.libraries.trackedInputsOf(command, given, depfile), startedAt);
  }
}
