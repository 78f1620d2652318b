import { PassThrough } from 'node:stream';
import { join } from 'shlex';
import type { Child } from '../../host/process/child.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';

/** Runs direct links through shells that stay, since a shell forks in a tenth of Node's time. */
export class LinkShells {
  readonly #toolRunner: ToolRunner;
  readonly #idle: Shell[] = [];

  constructor(toolRunner: ToolRunner) {
    this.#toolRunner = toolRunner;
  }

  /** True only if the linker succeeds without a word. */
  async link(command: string[]): Promise<boolean> {
    const shell = this.#idle.pop() ?? new Shell(this.#toolRunner);
    const isClean = await shell.run(command);
    if (isClean) this.#idle.push(shell);
    return isClean;
  }
}

/** Ends at its first fault, or with the workspace. */
class Shell {
  readonly #commands = new PassThrough();
  readonly #child: Child;
  readonly #timeoutMs: number;
  #hasEnded = false;
  #settle: (isClean: boolean) => void = () => {};

  constructor(toolRunner: ToolRunner) {
    this.#timeoutMs = toolRunner.timeoutMs;
    this.#child = toolRunner.start(['/bin/sh'], {
      stdin: this.#commands,
      // The shell prints one byte for a clean link, and nothing else.
      onStdout: () => this.#settle(true),
    });
    void this.#child.finished.then(() => {
      this.#hasEnded = true;
      this.#settle(false);
    });
  }

  async run(command: string[]): Promise<boolean> {
    if (this.#hasEnded) return false;
    const deadline = setTimeout(() => this.#child.cancel(), this.#timeoutMs);
    const isClean = await new Promise<boolean>((settle) => {
      this.#settle = settle;
      this.#commands.write(
        `said=$(exec ${join(command)} </dev/null 2>&1) && [ -z "$said" ] && echo || exit\n`,
      );
    });
    clearTimeout(deadline);
    return isClean;
  }
}
