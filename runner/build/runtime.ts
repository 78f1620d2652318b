import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { definedSymbols } from '../binary/elf.ts';
import { digestOf } from '../host/digest.ts';
import { readBytes } from '../host/files.ts';
import { UserError } from '../model/errors.ts';
import { isArchive } from '../model/language.ts';
import { attempt } from './diagnostics.ts';
import { INCLUDE_FOLDER, RUNTIME_FOLDER, targetFlags } from './flags.ts';
import type { IncludeScanner } from './includes.ts';
import type { Compiler, Toolchain } from './toolchain.ts';
import type { Tools } from './tools.ts';

/** The runtime does not compile, so no case can be built with this toolchain. */
export class RuntimeError extends UserError {}

/** The bundled runtime for one toolchain: a single object, compiled when a link first needs it. */
export class Runtime {
  readonly key: string;
  readonly #tools: Tools;
  readonly #command: string[];
  #object: Promise<string> | undefined;

  private constructor(tools: Tools, command: string[], key: string) {
    this.#tools = tools;
    this.#command = command;
    this.key = key;
  }

  static async plan(
    tools: Tools,
    scanner: IncludeScanner,
    toolchain: Toolchain,
    compiler: Compiler,
  ): Promise<Runtime> {
    const { tuple, mode } = toolchain;
    const source = `${RUNTIME_FOLDER}/src/${mode}.c`;
    const folders = [INCLUDE_FOLDER, `${RUNTIME_FOLDER}/arch/${tuple.arch}`];
    const command = [
      compiler.path,
      ...targetFlags(toolchain, compiler, tools.root),
      '-O2',
      ...(tuple.traits.includes('libgcc') ? ['-DKIT_HAS_LIBGCC'] : []),
      ...folders.map((folder) => `-I${folder}`),
      '-c',
      source,
    ];
    // Reading its thirty files would take as long as running a case.
    const sources = await tools.cache.remember(['runtime', source, folders], async () => {
      const searchPath = { quoted: [], angled: folders, builtIn: [RUNTIME_FOLDER], forced: [] };
      const { digest, files } = scanner.closureOf(source, searchPath);
      return { value: digest, watched: [...files, ...folders, path.dirname(source)] };
    });
    const key = digestOf('runtime', await tools.identify(compiler.path), command, sources);
    return new Runtime(tools, command, key);
  }

  object(): Promise<string> {
    return (this.#object ??= this.#compile());
  }

  /**
   * A linker takes from an archive only what is still undefined, and the runtime's weak symbols
   * would hide the code under test. Asking for each of them first lets the archive win.
   */
  async symbolsToAskFor(files: string[]): Promise<string[]> {
    if (!files.some(isArchive)) return [];
    return definedSymbols(readBytes(await this.object())).map((symbol) => `--undefined=${symbol}`);
  }

  async #compile(): Promise<string> {
    const { cache, workspace } = this.#tools;
    const object = `${workspace.newFolder()}/runtime.o`;
    const cached = cache.get(this.key);
    if (cached) {
      writeFileSync(object, cached.bytes);
      return object;
    }
    const result = await attempt(this.#tools, [...this.#command, '-o', object]);
    if (!result.ok) throw new RuntimeError(`the runtime does not compile: ${result.summary}`);
    cache.put(this.key, {}, readBytes(object));
    return object;
  }
}
