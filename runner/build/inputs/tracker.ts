import type { Snapshot } from '../../host/cache/snapshot.ts';
import { languageOf } from '../../model/text/language.ts';
import type { Tools } from '../../toolchain/tool-runner.ts';
import { Headers, tidyPath, type CompileStep } from './headers.ts';
import { UNKNOWN_READING, type Reading } from './inputs.ts';
import { Ledger, type InputsByBuild } from './ledger.ts';
import { Libraries } from './libraries.ts';
import { parseMakeRules } from './make-rules.ts';

export interface Tracking {
  /** Off where nothing would use what is learnt, as with `--no-cache`. */
  isOn: boolean;
  /** Given by `--watch`, which also needs the inputs of builds that fail. */
  memory?: InputsByBuild;
}

/** Plain assembly is not preprocessed, so no compiler prints a rule for it. */
export const hasRule = (source: string): boolean =>
  !['assembler', 'linkable', undefined].includes(languageOf(source));

/** Turns what the tools of one run report into readings. `startedAt` is when the tool started. */
export class Tracker {
  readonly isOn: boolean;
  readonly isWatching: boolean;
  readonly ledger: Ledger;
  readonly headers: Headers;
  readonly libraries: Libraries;
  readonly #snapshot: Snapshot;

  constructor({ cache, snapshot, workspace }: Tools, { isOn, memory }: Tracking) {
    this.isOn = isOn;
    this.isWatching = memory !== undefined;
    this.ledger = new Ledger(cache, snapshot, memory);
    this.headers = new Headers(snapshot);
    this.libraries = new Libraries(snapshot, workspace.scratch);
    this.#snapshot = snapshot;
  }

  compiled(step: CompileStep, source: string, headers: string[], startedAt: number): Reading {
    if (!this.isOn) return UNKNOWN_READING;
    const { inputs, isCertain } = this.headers.readingOf(step, source, headers);
    const isSourceSteady = this.#snapshot.isSteadySince(source, startedAt);
    return this.ledger.confirm({ inputs, isCertain: isCertain && isSourceSteady }, startedAt);
  }

  /** The same, where the headers are in one of the rules of a dependency file. */
  compiledByRules(
    step: CompileStep,
    source: string,
    rules: string[][],
    startedAt: number,
  ): Reading {
    const rule = hasRule(source)
      ? rules.find(([first = '']) => tidyPath(first) === tidyPath(source))
      : [];
    const { inputs, isCertain } = this.compiled(step, source, rule?.slice(1) ?? [], startedAt);
    return { inputs, isCertain: isCertain && rule !== undefined };
  }

  parseRules(text: string): string[][] {
    return parseMakeRules(text, (name) => this.#snapshot.isFile(name));
  }

  /** `given` are the user's objects and archives, which `command` may leave out. */
  linked(command: string[], given: string[], report: string, startedAt: number): Reading {
    return this.ledger.confirm(this.libraries.readingOf(command, given, report), startedAt);
  }
}
