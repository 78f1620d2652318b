import { writeFileSync } from 'node:fs';
import { digestOf } from '../host/digest.ts';
import { readBytes } from '../host/files.ts';
import type { Slots } from '../host/slots.ts';
import { memo } from '../model/memo.ts';
import { Batcher } from './batch.ts';
import { attempt } from './diagnostics.ts';
import type { Closure } from './includes.ts';
import type { CompiledUnit } from './object-stream.ts';
import type { Tools } from './tools.ts';

export interface ObjectFile {
  file: string;
  diagnostics: string;
}

export interface Unit {
  /** As the compiler is given it. */
  input: string;
  closure: Closure;
  /** Covers the compiler and its flags. */
  identity: string;
  /** A `-cc1` command that takes many inputs, or else a whole driver command less its output. */
  command: string[];
  isBatchable: boolean;
}

/** Object files in the scratch folder: each compiled once, or taken from the cache. */
export class Objects {
  readonly #tools: Tools;
  readonly #slots: Slots;
  readonly #batcher: Batcher;
  readonly #objects = new Map<string, Promise<ObjectFile | undefined>>();

  constructor(tools: Tools, slots: Slots) {
    this.#tools = tools;
    this.#slots = slots;
    this.#batcher = new Batcher(tools, slots);
  }

  /** Undefined if the unit did not compile. */
  get(unit: Unit): Promise<ObjectFile | undefined> {
    const key = digestOf('object', unit.identity, unit.input, unit.closure.digest);
    return memo(this.#objects, key, async () => {
      const { cache, stamps, workspace } = this.#tools;
      const cached = unit.closure.digest === undefined ? undefined : cache.get<string>(key);
      const compiled = cached
        ? { bytes: cached.bytes, diagnostics: cached.facts }
        : await this.#compile(unit);
      if (!compiled) return undefined;
      if (!cached && unit.closure.digest !== undefined && stamps.areUnchanged(unit.closure.files)) {
        cache.put(key, compiled.diagnostics, compiled.bytes);
      }
      const file = `${workspace.newPath()}.o`;
      writeFileSync(file, compiled.bytes);
      return { file, diagnostics: compiled.diagnostics };
    });
  }

  #compile({ command, input, closure, isBatchable }: Unit): Promise<CompiledUnit | undefined> {
    if (isBatchable) return this.#batcher.compile(command, input, closure.isSelfContained);
    return this.#slots.use('compile', async () => {
      const file = `${this.#tools.workspace.newPath()}.o`;
      const { ok, diagnostics } = await attempt(this.#tools, [...command, '-o', file]);
      return ok ? { bytes: readBytes(file), diagnostics } : undefined;
    });
  }
}
