import path from 'node:path';
import { frameworksInBytes } from '../frameworks/signatures.ts';
import { cacheKeyOf, sha256 } from '../host/cache/digest.ts';
import { isFile, readBytes } from '../host/files/files.ts';
import { unique } from '../model/collections.ts';
import type { BuildFailure } from '../model/outcome.ts';
import { errorText } from '../model/text/build-messages.ts';
import { withoutExtension } from '../model/text/language.ts';
import type { Build, Program, ProgramFacts } from './build.ts';
import { inputsOf, type Inputs } from './inputs/inputs.ts';
import type { BuildContext, BuildMethod, BuildRequest, HeaderQuery } from './method.ts';

/** A program's name is cut to this length, to leave room for core and run-folder suffixes. */
const LONGEST_NAME = 60;

function programIn(folder: string, { files: [source = ''] }: BuildRequest): string {
  const name = withoutExtension(path.basename(source)).slice(0, LONGEST_NAME);
  // Names that start with a dot are those of the runs' folders.
  return `${folder}/${name.replace(/^\./, '_')}`;
}

/** Takes a program from the cache if it is there, and otherwise makes it and stores it. */
export class CachedBuild implements Build {
  cacheKey: string | undefined;
  inputs: Inputs[];
  readonly #request: BuildRequest;
  readonly #context: BuildContext;
  readonly #method: BuildMethod;
  readonly #identity: string | undefined;

  constructor(context: BuildContext, request: BuildRequest, method: BuildMethod) {
    const { ledger } = context.tracker;
    const listed = request.toolchain.tuple.own?.tools;
    this.#request = request;
    this.#context = context;
    this.#method = method;
    this.#identity =
      method.identity && listed ? cacheKeyOf(method.identity, listed) : method.identity;
    const known = this.#identity ? ledger.lookUp(this.#identity, request.toolchain) : undefined;
    this.cacheKey = known?.key;
    this.inputs = known?.inputs ?? [];
  }

  commands(): string[][] {
    return this.#method.commands();
  }

  headerQueries(): HeaderQuery[] {
    return this.#method.headerQueries();
  }

  async objectOf(source: string): Promise<string | undefined> {
    return this.#method.objectOf?.(source);
  }

  async prepare(): Promise<void> {
    if (!this.cacheKey || !this.#context.toolRunner.cache.has(this.cacheKey))
      await this.#method.prepare();
  }

  async finish(folder: string): Promise<Program | BuildFailure> {
    return (await this.copyFromCache(folder)) ?? this.#make(programIn(folder, this.#request));
  }

  async copyFromCache(folder: string): Promise<Program | undefined> {
    if (!this.cacheKey) return undefined;
    const { cache, workspace } = this.#context.toolRunner;
    const file = programIn(folder, this.#request);
    // The test gets a copy, so it cannot alter the cache entry, and another run that trims the
    // cache cannot remove the program.
    const facts = await cache.copyOut<ProgramFacts>(this.cacheKey, workspace, file);
    return facts && { kind: 'built', file, ...facts };
  }

  async #make(file: string): Promise<Program | BuildFailure> {
    const { toolRunner, tracker } = this.#context;
    const startedAt = Date.now();
    this.cacheKey = undefined;
    const { trackedSteps, ...result } = await this.#method.make(file);
    const listed = this.#request.toolchain.tuple.own?.tools;
    if (listed)
      trackedSteps.push(
        tracker.ledger.confirm({ inputs: inputsOf({ files: listed }), isCertain: true }, startedAt),
      );
    const inputs = unique(trackedSteps.map((tracked) => tracked.inputs));
    // A build that failed may have stopped before it came to some of its inputs.
    this.inputs = result.ok ? inputs : [...this.inputs, ...inputs];
    if (!result.ok) return this.#failureOf(result);
    const { diagnostics } = result;
    if (!isFile(file)) {
      const summary = 'the build reported success, but wrote no program';
      return this.#failureOf({ diagnostics, summary, wasRejected: false });
    }
    const bytes = readBytes(file);
    const facts: ProgramFacts = {
      hash: sha256(bytes),
      diagnostics,
      reportsStatus: bytes.includes('kit-rt started\n'),
      mayChangeFolder: bytes.includes('chdir\0'),
      frameworks: frameworksInBytes(bytes),
    };
    if (this.#identity && trackedSteps.every((tracked) => tracked.isCertain)) {
      this.cacheKey = tracker.ledger.keyOf(this.#identity, inputs);
      toolRunner.cache.put(this.cacheKey, facts, bytes);
      tracker.ledger.record(this.#identity, inputs);
    }
    return { kind: 'built', file, ...facts };
  }

  #failureOf(step: Omit<BuildFailure, 'kind' | 'errors'>): BuildFailure {
    return { ...step, kind: 'not-built', errors: errorText(step.diagnostics, this.#request.files) };
  }
}
