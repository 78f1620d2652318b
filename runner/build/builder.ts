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
import { Tracker, type Tracking } from './inputs/tracker.ts';
import { LinkShells } from './driver/direct-link.ts';
import type { BuildContext, HeaderQuery, Method } from './method.ts';
import { Objects } from './driver/objects.ts';
import { ownMethod } from './template/template-method.ts';
import { Recipes } from './driver/recipe-store.ts';
import { Runtimes } from './runtime.ts';
import type { BuildRequest } from '../toolchain/toolchain.ts';
import type { Tools } from '../toolchain/tool-runner.ts';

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

  constructor(tools: Tools, slots: Slots, isPlain: boolean, tracking: Tracking) {
    const tracker = new Tracker(tools, tracking);
    const recipes = new Recipes(tools, slots);
    const objects = new Objects(tools, slots, tracker);
    const runtimes = new Runtimes(tools, recipes, objects);
    const links = new LinkShells(tools);
    this.#context = { tools, tracker, recipes, runtimes, objects, links, isPlain };
  }

  async plan(asked: BuildRequest): Promise<Build> {
    const { tuple, mode, compiler } = asked.toolchain;
    const ownRuntime = (mode === 'freestanding' && tuple.own?.runtime) || [];
    const request = { ...asked, files: unique([...asked.files, ...ownRuntime]) };
    const method =
      compiler && !tuple.own?.compile && !tuple.own?.link[mode]
        ? await driverMethod(this.#context, request, compiler)
        : await ownMethod(this.#context, request);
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
  readonly #method: Method;
  readonly #identity: string | undefined;

  constructor(context: BuildContext, request: BuildRequest, method: Method) {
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
    if (!this.key || !this.#context.tools.cache.has(this.key)) await this.#method.prepare();
  }

  /** Puts the program into `folder`. Call it after `prepare`, holding a slot. */
  async finish(folder: string): Promise<Program | BuildFailure> {
    const { cache } = this.#context.tools;
    const name = withoutExtension(path.basename(this.request.files[0] ?? ''));
    const file = `${folder}/${name.slice(0, LONGEST_NAME)}`;
    const cached = this.key === undefined ? undefined : cache.get<ProgramFacts>(this.key);
    if (!cached) return this.#make(file);
    // A copy, so that neither the case nor another run's trimming can touch the other.
    writeFileSync(file, cached.bytes, { mode: 0o755 });
    return { kind: 'built', file, hash: cached.digest, ...cached.facts };
  }

  async #make(file: string): Promise<Program | BuildFailure> {
    const { tools, tracker } = this.#context;
    const startedAt = Date.now();
    this.key = undefined;
    const { readings, ...result } = await this.#method.make(file);
    const listed = this.request.toolchain.tuple.own?.tools;
    if (listed)
      readings.push(
        tracker.ledger.confirm({ inputs: inputsOf({ files: listed }), isCertain: true }, startedAt),
      );
    const inputs = unique(readings.map((reading) => reading.inputs));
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
    if (this.#identity && readings.every((reading) => reading.isCertain)) {
      this.key = tracker.ledger.keyOf(this.#identity, inputs);
      tools.cache.put(this.key, facts, bytes, hash);
      tracker.ledger.record(this.#identity, inputs);
    }
    return { kind: 'built', file, hash, ...facts };
  }
}
