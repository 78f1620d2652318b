import { definedSymbols } from '../binary/elf.ts';
import { readBytes } from '../host/files/files.ts';
import { hasMusl } from '../model/tuple.ts';
import { memo } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { errorsIn } from '../model/text/build-messages.ts';
import { isArchive } from '../model/text/language.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Compiler, Toolchain } from '../toolchain/toolchain.ts';
import {
  ARCH_FOLDER,
  INCLUDE_FOLDER,
  linkFlags,
  RUNTIME_FOLDER,
  targetFlags,
} from './compiler-flags.ts';
import { coverageDefines } from './coverage-flags.ts';
import type { ObjectFile, ObjectStore, Unit } from './driver/objects.ts';
import type { RecipeStore } from './driver/recipe-store.ts';
import type { BuildRequest } from './method.ts';
import type { StepResult } from './run-step.ts';
import { sanitizerDefines } from './sanitizer-flags.ts';

/** The runtime does not compile, so no case can be built with this toolchain. */
export class RuntimeBuildError extends UserError {}

const UNDEFINED_ATOMIC = /undefined (?:symbol:? |reference to )[`']?__atomic_/;

/**
 * Whether a link failed for want of an atomic helper. The helpers are added only then, so that they
 * never take the place of a library under test.
 */
export const lacksAtomics = (result: StepResult): boolean =>
  !result.ok && errorsIn(result.diagnostics).some(({ line }) => UNDEFINED_ATOMIC.test(line));

/** The bundled runtime for one toolchain. Each object is compiled when a link first needs it. */
export class Runtime {
  /**
   * Undefined if the runtime cannot be cached. Programs that link it are then not cached either.
   */
  readonly identity: string | undefined;
  readonly object: () => Promise<ObjectFile>;
  readonly atomicsObject: () => Promise<ObjectFile>;

  constructor(toolRunner: ToolRunner, objects: ObjectStore, main: Unit, atomics: Unit) {
    const [mainIdentity, atomicsIdentity] = [main, atomics].map((unit) => objects.identityOf(unit));
    this.identity = mainIdentity && atomicsIdentity && mainIdentity + atomicsIdentity;
    async function compile(unit: Unit, name: string): Promise<ObjectFile> {
      const file = `${toolRunner.workspace.newFolder()}/${name}`;
      const result = await objects.compileWithoutSlot(unit, file);
      if ('file' in result) return result;
      throw new RuntimeBuildError(`the runtime does not compile: ${result.summary}`);
    }
    const compiled = new Map<Unit, Promise<ObjectFile>>();
    this.object = () => memo(compiled, main, () => compile(main, 'runtime.o'));
    this.atomicsObject = () => memo(compiled, atomics, () => compile(atomics, 'atomics.o'));
  }

  /**
   * Gives an `--undefined` linker option for each of the runtime's symbols, if `files` has an
   * archive. A linker takes from an archive only what is still undefined, so without these options
   * the runtime's weak symbols would hide the archive's definitions, which are the code under test.
   */
  async undefinedSymbolOptions(files: string[]): Promise<string[]> {
    if (!files.some(isArchive)) return [];
    const { file } = await this.object();
    return definedSymbols(readBytes(file)).map((symbol) => `--undefined=${symbol}`);
  }
}

/** Keeps one runtime for each toolchain, shared by all the tests that use it. */
export class RuntimeStore {
  readonly #toolRunner: ToolRunner;
  readonly #recipes: RecipeStore;
  readonly #objects: ObjectStore;
  readonly #runtimes = new Map<string, Promise<Runtime>>();

  constructor(toolRunner: ToolRunner, recipes: RecipeStore, objects: ObjectStore) {
    this.#toolRunner = toolRunner;
    this.#recipes = recipes;
    this.#objects = objects;
  }

  /** Returns undefined if the tuple supplies its own runtime in place of the bundled one. */
  get(request: BuildRequest): Promise<Runtime> | undefined {
    const { toolchain, isDynamic, sanitizers = [], hasCoverage } = request;
    const { tuple, mode, compiler, libraryFlags } = toolchain;
    if (!compiler || (mode === 'freestanding' && tuple.own?.runtime)) return undefined;
    const defines = [
      ...(isDynamic ? ['-DKIT_DYNAMIC'] : []),
      ...sanitizerDefines(sanitizers),
      ...(hasCoverage ? coverageDefines(tuple) : []),
    ];
    const key = [tuple.name, mode, compiler.path, ...libraryFlags, ...defines].join('\0');
    return memo(this.#runtimes, key, () => this.#plan(toolchain, compiler, defines));
  }

  async #plan(toolchain: Toolchain, compiler: Compiler, defines: string[]): Promise<Runtime> {
    const { tuple, mode, linker, parts } = toolchain;
    const flags = [
      ...targetFlags(toolchain, compiler, this.#toolRunner.root),
      '-O2',
      ...defines,
      ...(parts?.runtimeFlags ?? []),
      ...(tuple.traits.includes('libgcc') ? ['-DKIT_HAS_LIBGCC'] : []),
      ...(hasMusl(tuple) ? ['-DKIT_WANTS_MUSL'] : []),
      ...(tuple.own?.link[mode] ? [] : ['-DKIT_WRAPS_EXIT']),
      `-I${INCLUDE_FOLDER}`,
      `-I${ARCH_FOLDER}/${tuple.arch}`,
    ];
    const recipe = await this.#recipes.recipe({
      compiler,
      language: 'c',
      compileFlags: flags,
      linkFlags: linkFlags({ toolchain, opt: '2', files: [], cflags: [], ldflags: [] }, linker),
    });
    const unitOf = (name: string): Unit => {
      const source = `${parts?.runtimeFolder ?? `${RUNTIME_FOLDER}/src`}/${name}.c`;
      return { source, recipe, command: () => [compiler.path, ...flags, '-c', source] };
    };
    return new Runtime(this.#toolRunner, this.#objects, unitOf(mode), unitOf('atomics'));
  }
}
