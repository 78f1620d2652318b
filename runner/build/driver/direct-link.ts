import { readStart } from '../../host/files/files.ts';
import { packagePath } from '../../host/package.ts';
import { succeeded } from '../../host/process/child.ts';
import { memo } from '../../model/collections.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import { fitsResponseFile, LinkServer } from './link-server.ts';

/** Building the server's library costs about as much as this many links save. */
export const LINKS_WITHOUT_SERVER = 12;

const LIBRARY_FLAGS = ['-shared', '-fPIC', '-nostdlib', '-fno-stack-protector'];

/** Runs linkers without the compiler driver. */
export class DirectLinker {
  readonly #toolRunner: ToolRunner;
  /** The free servers of each linker. The value is null for a linker that cannot serve. */
  readonly #free = new Map<string, LinkServer[] | null>();
  #library: Promise<string | undefined> | undefined;
  #linkCount = 0;

  constructor(toolRunner: ToolRunner) {
    this.#toolRunner = toolRunner;
  }

  /**
   * Returns true only if the linker succeeds and prints nothing. Otherwise the caller builds again
   * with the driver, so that users see the familiar messages.
   */
  async linksCleanly(command: string[], toolchain: Toolchain): Promise<boolean> {
    const [linker = '', ...args] = command;
    const mayServe = ++this.#linkCount > LINKS_WITHOUT_SERVER && args.every(fitsResponseFile);
    const server = mayServe ? await this.#takeServer(linker, toolchain) : undefined;
    if (!server) {
      const finished = await this.#toolRunner.run(command);
      return succeeded(finished) && finished.stdout.size + finished.stderr.size === 0;
    }
    const isClean = await server.link(args);
    if (isClean) this.#free.get(linker)?.push(server);
    return isClean;
  }

  async #takeServer(linker: string, toolchain: Toolchain): Promise<LinkServer | undefined> {
    // A wrapper script must see the real arguments, and the user's own preload must stay.
    const free = memo(this.#free, linker, () =>
      readStart(linker, 2).toString() !== '#!' && !this.#toolRunner.env['LD_PRELOAD'] ? [] : null,
    );
    if (!free || free.length > 0) return free?.pop();
    const library = await (this.#library ??= this.#buildLibrary(toolchain));
    const isLld = toolchain.linker?.kind === 'lld';
    const server = library ? new LinkServer(this.#toolRunner, linker, library, isLld) : undefined;
    if (await server?.isReady) return server;
    this.#free.set(linker, null);
    return undefined;
  }

  async #buildLibrary({ compiler, lld }: Toolchain): Promise<string | undefined> {
    if (!compiler) return undefined;
    const library = `${this.#toolRunner.workspace.newPath()}.so`;
    const flags = [...LIBRARY_FLAGS, ...(lld ? [`--ld-path=${lld.path}`] : [])];
    const source = packagePath('toolchains/link-server.c');
    const finished = await this.#toolRunner.run([compiler.path, ...flags, source, '-o', library]);
    return succeeded(finished) ? library : undefined;
  }
}
