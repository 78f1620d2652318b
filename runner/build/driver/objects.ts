import { writeFileSync } from 'node:fs';
import { cacheKeyOf } from '../../host/cache/digest.ts';
import { readBytes } from '../../host/files/files.ts';
import type { Slots } from '../../host/process/slots.ts';
import { memo } from '../../model/collections.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import { Batcher, type NoObject } from '../batch/batcher.ts';
import { UNKNOWN_INPUTS, type TrackedInputs } from '../inputs/inputs.ts';
import { RULES_TO_STDOUT } from '../inputs/make-rules.ts';
import { isPreprocessed, type InputTracker } from '../inputs/tracker.ts';
import { runStep, type StepResult } from '../run-step.ts';
import type { Recipe } from './recipe.ts';

interface ObjectContent {
  bytes: Buffer;
  diagnostics: string;
  tracked: TrackedInputs;
}

export interface ObjectFile extends Omit<ObjectContent, 'bytes'> {
  file: string;
}

/** One source file, and how to compile it. */
export interface Unit {
  /** The path as it appears on the compiler's command line. */
  source: string;
  recipe: Recipe | undefined;
  /** The driver command that compiles the source, without `-o`. */
  command: () => string[];
}

interface Facts {
  diagnostics: string;
  /** The id of the object's `Inputs`. `key` is the cache key that they gave at compile time. */
  inputs: string;
  key: string;
}

/** Provides object files in the scratch folder. Each is compiled once, or taken from the cache. */
export class ObjectStore {
  readonly #toolRunner: ToolRunner;
  readonly #slots: Slots;
  readonly #tracker: InputTracker;
  readonly #batcher: Batcher;
  readonly #objects = new Map<string, Promise<ObjectFile | NoObject>>();

  constructor(toolRunner: ToolRunner, slots: Slots, tracker: InputTracker) {
    this.#toolRunner = toolRunner;
    this.#slots = slots;
    this.#tracker = tracker;
    this.#batcher = new Batcher(toolRunner, tracker.headers, slots);
  }

  /** A digest of the compiler, flags and source, or undefined if the object cannot be cached. */
  identityOf({ source, recipe }: Unit): string | undefined {
    if (!this.#tracker.isOn || !recipe || recipe.hidesInputs) return undefined;
    const content = this.#toolRunner.snapshot.hashOf(source);
    return content && cacheKeyOf('object', recipe.compileIdentity, source, content);
  }

  /** Gets an object for a link that bypasses the driver. A compile takes a slot of its own. */
  get(unit: Unit & { recipe: Recipe }): Promise<ObjectFile | NoObject> {
    return memo(this.#objects, `${unit.recipe.compileIdentity} ${unit.source}`, async () => {
      const content = this.#fromCache(unit) ?? (await this.#compile(unit));
      if (typeof content === 'string') return content;
      return this.#write(`${this.#toolRunner.workspace.newPath()}.o`, content);
    });
  }

  /** Writes the object to `file`, from the cache or with the driver. It takes no slot. */
  async compileWithoutSlot(
    unit: Unit,
    file: string,
  ): Promise<ObjectFile | (StepResult & { ok: false })> {
    const cached = this.#fromCache(unit);
    if (cached) return this.#write(file, cached);
    const content = await this.#compileWithDriver(unit);
    return 'bytes' in content ? this.#write(file, this.#keep(unit, content)) : content;
  }

  async #compile(unit: Unit & { recipe: Recipe }): Promise<ObjectContent | NoObject> {
    const { source, recipe } = unit;
    if (!recipe.isDirect || !recipe.frontEnd) {
      const content = await this.#slots.use('compile', () => this.#compileWithDriver(unit));
      // With `-c`, the driver warns about flags that this source does not use, which the ordinary
      // command would not. So any message sends the build back to the ordinary command.
      if (!('bytes' in content) || content.diagnostics !== '') return 'unknown';
      return this.#keep(unit, content);
    }
    const compiled = await this.#batcher.compile(recipe.frontEnd, source);
    if (typeof compiled === 'string') return compiled;
    const { bytes, diagnostics, headers, startedAt } = compiled;
    const tracked = this.#tracker.compiled(recipe.compile, source, headers, startedAt);
    return this.#keep(unit, { bytes, diagnostics, tracked });
  }

  async #compileWithDriver(unit: Unit): Promise<ObjectContent | (StepResult & { ok: false })> {
    const { source, recipe } = unit;
    const tracker = this.#tracker;
    const isTracked = recipe && this.identityOf(unit) !== undefined;
    const ruleOptions = isTracked && isPreprocessed(source) ? ['-MD', ...RULES_TO_STDOUT] : [];
    const [file, startedAt] = [`${this.#toolRunner.workspace.newPath()}.o`, Date.now()];
    const result = await runStep(this.#toolRunner, [...unit.command(), ...ruleOptions, '-o', file]);
    if (!result.ok) return result;
    const tracked = isTracked
      ? tracker.compiledByRules(recipe.compile, source, tracker.parseRules(result.rules), startedAt)
      : UNKNOWN_INPUTS;
    return { bytes: readBytes(file), diagnostics: result.diagnostics, tracked };
  }

  #fromCache(unit: Unit): ObjectContent | undefined {
    const { ledger } = this.#tracker;
    const identity = this.identityOf(unit);
    const entry = identity === undefined ? undefined : this.#toolRunner.cache.get<Facts>(identity);
    const inputs = entry && ledger.load(entry.facts.inputs);
    if (!identity || !inputs || ledger.keyOf(identity, [inputs]) !== entry.facts.key)
      return undefined;
    const { bytes, facts } = entry;
    return { bytes, diagnostics: facts.diagnostics, tracked: { inputs, isCertain: true } };
  }

  #keep(unit: Unit, content: ObjectContent): ObjectContent {
    const { ledger } = this.#tracker;
    const { bytes, diagnostics, tracked } = content;
    const identity = this.identityOf(unit);
    if (identity && tracked.isCertain) {
      const key = ledger.keyOf(identity, [tracked.inputs]);
      const facts: Facts = { diagnostics, inputs: ledger.store(tracked.inputs), key };
      this.#toolRunner.cache.put(identity, facts, bytes);
    }
    return content;
  }

  #write(file: string, { bytes, diagnostics, tracked }: ObjectContent): ObjectFile {
    writeFileSync(file, bytes);
    return { file, diagnostics, tracked };
  }
}
