import { rmSync, writeFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import type { Child } from '../../host/process/child.ts';
import { within } from '../../host/process/clock.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';

/** Huge pages spare lld a third of its time on RISC-V, where it reads very many symbols. */
const HUGE_HEAP = 'glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864';

/** Linkers differ in how they read an empty word or a line break in a response file. */
export const fitsResponseFile = (word: string): boolean => /^.+$/.test(word);

/** lld, GNU ld and mold all read a backslash in a response file as making the next byte plain. */
const responseFileOf = (words: string[]): string =>
  words.map((word) => `${word.replace(/[\s"'\\]/g, '\\$&')}\n`).join('');

/**
 * A linker that has started once, and forks for each link: see toolchains/link-server.c. It ends at
 * the first link that fails or prints anything.
 */
export class LinkServer {
  /** False if this linker cannot be made to serve, as when it is a static program. */
  readonly isReady: Promise<boolean>;
  readonly #child: Child;
  readonly #requests = new PassThrough();
  readonly #responseFile: string;
  readonly #timeoutMs: number;
  #settle: (isClean: boolean) => void = () => {};

  constructor(toolRunner: ToolRunner, linker: string, library: string, wantsHugeHeap: boolean) {
    this.#responseFile = toolRunner.workspace.newPath();
    this.#timeoutMs = toolRunner.timeoutMs;
    this.#child = toolRunner.start([linker, `@${this.#responseFile}`], {
      env: { LD_PRELOAD: library, ...(wantsHugeHeap && { GLIBC_TUNABLES: HUGE_HEAP }) },
      stdin: this.#requests,
      onStdout: (chunk) => this.#settle(chunk.length === 1 && chunk[0] === 0),
    });
    void this.#child.finished.then(() => this.#settle(false));
    this.isReady = this.#nextAnswer();
  }

  /** Whether the link succeeded in silence. If not, this server is spent. */
  link(args: string[]): Promise<boolean> {
    if (this.#child.hasEnded) return Promise.resolve(false);
    // ext4 writes a file to the disk at once if it is cut short and written again.
    rmSync(this.#responseFile, { force: true });
    writeFileSync(this.#responseFile, responseFileOf(args));
    this.#requests.write('\n');
    return this.#nextAnswer();
  }

  async #nextAnswer(): Promise<boolean> {
    const isClean = await within(
      this.#timeoutMs,
      new Promise<boolean>((resolve) => (this.#settle = resolve)),
    );
    if (isClean) return true;
    // The linker must be gone before the driver writes the same program.
    this.#child.cancel();
    await this.#child.finished;
    return false;
  }
}
