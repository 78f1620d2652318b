import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cacheKeyOf, sha256 } from '../host/cache/digest.ts';
import { isFile } from '../host/files/files.ts';
import type { Slots } from '../host/process/slots.ts';
import { withoutExtension } from '../model/text/language.ts';
import type { Outcome } from '../model/outcome.ts';
import { unique } from '../model/text/words.ts';
import { driverMethod } from './driver/driver-method.ts';
import { inputsOf, type Inputs } from './inputs/inputs.ts';
import { InputTracker, type Tracking } from './inputs/tracker.ts';
import { LinkShells } from './driver/direct-link.ts';
import type { BuildContext, HeaderQuery, BuildMethod } from './method.ts';
import { ObjectStore } from './driver/objects.ts';
import { templateMethod } from './template/template-method.ts';
import { RecipeStore } from './driver/recipe-store.ts';
import { RuntimeStore } from './runtime.ts';
import type { BuildRequest } from '../toolchain/toolchain.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';

/** Leaves room in a file name for the suffixes of cores and run folders. */
const LONGEST_NAME = 60;

interface ProgramFacts {
  diagnostics: string;
  /** It has the bundled start-up code, which reports on descriptor 3. */
  reportsStatus: boolean;
  /** It may change its folder, and a core file would be left there. */
  mayChangeFolder: boolean;
}

export interface Program extends ProgramFacts {
  kind: 'built';
  file: string;
  hash: string;
}

export type BuildFailure = Outcome & { kind: 'not-built' };

/** Plans the builds of one run. */
export class Builder {
  readonly #context: BuildContext;

  constructor(toolRunner: ToolRunner, slots: Slots, isPlain: boolean, tracking: Tracking) {
    const tracker = new InputTracker(toolRunner, tracking);
    const recipes = new RecipeStore(toolRunner, slots);
    const objects = new ObjectStore(toolRunner, slots, tracker);
    const runtimes = new RuntimeStore(toolRunner, recipes, objects);
    const links = new LinkShells(toolRunner);
    this.#context = { toolRunner, tracker, recipes, runtimes, objects, links, isPlain };
  }

  async plan(asked: BuildRequest): Promise<Build> {
    const { tuple, mode, compiler } = asked.toolchain;
    const ownRuntime = (mode === 'freestanding' && tuple.own?.runtime) || [];
    const request = { ...asked, files: unique([...asked.files, ...ownRuntime]) };
    const method =
      compiler && !tuple.own?.compile && !tuple.own?.link[mode]
        ? await driverMethod(this.#context, request, compiler)
        : await templateMethod(this.#context, request);
    return new Build(this.#context, request, method);
  }
}

/** A program that is planned, and either in the cache or yet to be made. */
export class Build {
  /** Covers all that the program depends on. Undefined while that is not known. */
  key: string | undefined;
  /** What the tools read for it, in this run or else in the last, besides its own files. */
  inputs: Inputs[];
  readonly request: BuildRequest;
  readonly #context: BuildContext;
  readonly #method: BuildMethod;
  readonly #identity: string | undefined;

  constructor(context: BuildContext, request: BuildRequest, method: BuildMethod) {
    const { ledger } = context.tracker;
    const listed = request.toolchain.tuple.own?.tools;
    this.request = request;
    this.#context = context;
    this.#method = method;
    this.#identity =
      method.identity && listed ? cacheKeyOf(method.identity, listed) : method.identity;
    const known = this.#identity ? ledger.lookUp(this.#identity, request.toolchain) : undefined;
    this.key = known?.key;
    this.inputs = known?.inputs ?? [];
  }

  /** Commands that give the same program, for the record. */
  commands(): string[][] {
    return this.#method.commands();
  }

  headerQueries(): HeaderQuery[] {
    return this.#method.headerQueries();
  }

  /** Work that is shared with other programs. It takes its own slots. */
  async prepare(): Promise<void> {
    if (!this.key || !this.#context.toolRunner.cache.has(this.key)) await this.#method.prepare();
  }

  /** Puts the program into `folder`. Call it after `prepare`, holding a slot. */
  async finish(folder: string): Promise<Program | BuildFailure> {
    const { cache } = this.#context.toolRunner;
    const name = withoutExtension(path.basename(this.request.files[0] ?? ''));
    const file = `${folder}/${name.slice(0, LONGEST_NAME)}`;
    const cached = this.key === undefined ? undefined : cache.get<ProgramFacts>(this.key);
    if (!cached) return this.#make(file);
    // A copy, so that neither the case nor another run's trimming can touch the other.
    writeFileSync(file, cached.bytes, { mode: 0o755 });
    return { kind: 'built', file, hash: cached.digest, ...cached.facts };
  }

  async #make(file: string): Promise<Program | BuildFailure> {
    const { toolRunner, tracker } = this.#context;
    const startedAt = Date.now();
    this.key = undefined;
    const { trackedSteps, ...result } = await this.#method.make(file);
    const listed = this.request.toolchain.tuple.own?.tools;
    if (listed)
      trackedSteps.push(
        tracker.ledger.confirm({ inputs: inputsOf({ files: listed }), isCertain: true }, startedAt),
      );
    const inputs = unique(trackedSteps.map((tracked) => tracked.inputs));
    // A build that failed may have stopped before it came to some of its inputs.
    this.inputs = result.ok ? inputs : [...this.inputs, ...inputs];
    if (!result.ok) return { kind: 'not-built', ...result };
    const { diagnostics } = result;
    if (!isFile(file)) {
      const summary = 'the build reported success, but wrote no program';
      return { kind: 'not-built', diagnostics, summary, wasRejected: false };
    }
    const bytes = readFileSync(file);
    const hash = sha256(bytes);
    const facts: ProgramFacts = {
      diagnostics,
      reportsStatus: bytes.includes('kit-rt started\n'),
      mayChangeFolder: bytes.includes('chdir\0'),
    };
    if (this.#identity && trackedSteps.every((tracked) => tracked.isCertain)) {
      this.key = tracker.ledger.keyOf(this.#identity, inputs);
      toolRunner.cache.put(this.key, facts, bytes, hash);
      tracker.ledger.record(this.#identity, inputs);
    }
    return { kind: 'built', file, hash, ...facts };
  }
}
