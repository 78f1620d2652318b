import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '../host/digest.ts';
import { isFile } from '../host/files.ts';
import type { Slots } from '../host/slots.ts';
import { withoutExtension } from '../model/language.ts';
import type { Outcome } from '../model/outcome.ts';
import { unique } from '../model/words.ts';
import { driverMethod } from './driver-method.ts';
import { IncludeScanner } from './includes.ts';
import { LinkShells } from './link-shells.ts';
import type { BuildContext, Method } from './method.ts';
import { Objects } from './objects.ts';
import { ownMethod } from './own-method.ts';
import { Recipes } from './recipes.ts';
import type { BuildRequest } from './toolchain.ts';
import type { Tools } from './tools.ts';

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

/** A program that is planned, and either in the cache or yet to be made. */
export interface Build extends Omit<Method, 'make'> {
  /** Puts the program into `folder`. Call it after `prepare`, holding a slot. */
  finish(folder: string): Promise<Program | BuildFailure>;
}

/** Builds the programs of one run. */
export class Builder {
  readonly #context: BuildContext;

  constructor(tools: Tools, slots: Slots, isPlain: boolean) {
    const scanner = new IncludeScanner(tools.root, tools.stamps);
    const recipes = new Recipes(tools, scanner, slots);
    const objects = new Objects(tools, slots);
    const links = new LinkShells(tools);
    this.#context = { tools, slots, scanner, recipes, objects, links, isPlain };
  }

  async plan(asked: BuildRequest): Promise<Build> {
    const { tuple, mode, compiler } = asked.toolchain;
    const ownRuntime = (mode === 'freestanding' && tuple.own?.runtime) || [];
    const request = { ...asked, files: unique([...asked.files, ...ownRuntime]) };
    const method =
      compiler && !tuple.own?.compile && !tuple.own?.link[mode]
        ? await driverMethod(this.#context, request, compiler)
        : await ownMethod(this.#context, request);
    const { cache, stamps } = this.#context.tools;
    stamps.note(method.named);
    const name = withoutExtension(path.basename(request.files[0] ?? '')).slice(0, LONGEST_NAME);
    return {
      ...method,
      prepare: async () => (method.key && cache.has(method.key) ? undefined : method.prepare()),
      finish: (folder) => this.#finish(method, `${folder}/${name}`),
    };
  }

  async #finish(method: Method, file: string): Promise<Program | BuildFailure> {
    const { tools } = this.#context;
    const cached = method.key === undefined ? undefined : tools.cache.get<ProgramFacts>(method.key);
    if (cached) {
      // A copy, so that neither the case nor another run's trimming can touch the other.
      writeFileSync(file, cached.bytes, { mode: 0o755 });
      return { kind: 'built', file, hash: cached.digest, ...cached.facts };
    }
    const result = await method.make(file);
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
    const fitsKey = tools.stamps.areUnchanged([...method.scanned, ...method.named]);
    if (method.key && fitsKey) tools.cache.put(method.key, facts, bytes, hash);
    return { kind: 'built', file, hash, ...facts };
  }
}
