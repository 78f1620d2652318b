import { definedSymbols } from '../binary/elf.ts';
import { readBytes } from '../host/files/files.ts';
import { memo } from '../model/collections.ts';
import { UserError } from '../model/errors.ts';
import { isArchive } from '../model/text/language.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import type { Compiler, Toolchain } from '../toolchain/toolchain.ts';
import { INCLUDE_FOLDER, linkFlags, RUNTIME_FOLDER, targetFlags } from './compiler-flags.ts';
import type { ObjectFile, ObjectStore, Unit } from './driver/objects.ts';
import type { RecipeStore } from './driver/recipe-store.ts';

/** The runtime does not compile, so no case can be built with this toolchain. */
export class RuntimeBuildError extends UserError {}

/** The bundled runtime for one toolchain: a single object, compiled when a link first needs it. */
export class Runtime {
  /**
   * Undefined if the runtime cannot be cached. Programs that link it are then not cached either.
   */
  readonly identity: string | undefined;
  readonly #compile: () => Promise<ObjectFile>;
  #object: Promise<ObjectFile> | undefined;

  constructor(toolRunner: ToolRunner, objects: ObjectStore, unit: Unit) {
    this.identity = objects.identityOf(unit);
    this.#compile = async () => {
      const result = await objects.compileWithoutSlot(
        unit,
        `${toolRunner.workspace.newFolder()}/runtime.o`,
      );
      if ('file' in result) return result;
      throw new RuntimeBuildError(`the runtime does not compile: ${result.summary}`);
    };
  }

  object(): Promise<ObjectFile> {
    return (this.#object ??= this.#compile());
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
  get(toolchain: Toolchain): Promise<Runtime> | undefined {
    const { tuple, mode, compiler } = toolchain;
    if (!compiler || (mode === 'freestanding' && tuple.own?.runtime)) return undefined;
    return memo(this.#runtimes, [tuple.name, mode, compiler.path].join('\0'), () =>
      this.#plan(toolchain, compiler),
    );
  }

  async #plan(toolchain: Toolchain, compiler: Compiler): Promise<Runtime> {
    const { tuple, mode, linker } = toolchain;
    const source = `${RUNTIME_FOLDER}/src/${mode}.c`;
    const flags = [
      ...targetFlags(toolchain, compiler, this.#toolRunner.root),
      '-O2',
      ...(tuple.traits.includes('libgcc') ? ['-DKIT_HAS_LIBGCC'] : []),
      `-I${INCLUDE_FOLDER}`,
      `-I${RUNTIME_FOLDER}/arch/${tuple.arch}`,
    ];
    const recipe = await this.#recipes.recipe({
      compiler,
      language: 'c',
      compileFlags: flags,
      linkFlags: linkFlags({ toolchain, opt: '2', files: [], cflags: [], ldflags: [] }, linker),
    });
    const command = (): string[] => [compiler.path, ...flags, '-c', source];
    return new Runtime(this.#toolRunner, this.#objects, { source, recipe, command });
  }
}
