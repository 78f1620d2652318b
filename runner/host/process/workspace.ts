import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { codeOf, UserError } from '../../model/errors.ts';
import { reasonOf } from '../files/files.ts';
import { Child, type ChildOptions, type FinishedProcess } from './child.ts';
import { encodeWord, wordsIn } from './messages.ts';
import { readProcessFile } from './proc-files.ts';
import { Supervisor } from './supervisor.ts';

/** A disk with less room counts as full. A failed tool frees less by removing its output. */
const LEAST_ROOM = 16 * 2 ** 20;

const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EROFS', 'EFBIG'];

export interface Unpacked {
  head: string;
  size: number;
  crc: number;
}

/** Owns the scratch folder and the child processes of one command, so that neither outlives it. */
export class Workspace {
  readonly scratch: string;
  readonly supervisor: Supervisor;
  readonly #children = new Set<Child>();
  readonly #cleanups: (() => void)[] = [];
  #isCancelled = false;
  #pathCount = 0;

  constructor({ keepsSupervisor = true } = {}) {
    try {
      this.scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'kit-rt-')));
    } catch (error) {
      throw scratchError(error);
    }
    this.supervisor = new Supervisor(this.scratch, keepsSupervisor);
  }

  get isCancelled(): boolean {
    return this.#isCancelled;
  }

  /** Returns a new, unused path in the scratch folder. */
  newPath(): string {
    return `${this.scratch}/${(this.#pathCount++).toString(36).padStart(4, '0')}`;
  }

  newFolder(): string {
    const folder = this.newPath();
    mkdirSync(folder);
    return folder;
  }

  /**
   * Throws if the disk is full, or the size of files is limited to less than tools may need. A failed
   * tool's exit status does not reveal that cause, though what it has `said` may.
   */
  requireRoom(said: string): void {
    if (isSizeLimited() && /File too large|File size limit exceeded|SIGXFSZ|^crashed/.test(said))
      throw sizeLimitError();
    const file = this.newPath();
    try {
      writeFileSync(file, Buffer.alloc(LEAST_ROOM));
    } catch (error) {
      if (NO_ROOM.includes(codeOf(error) ?? '')) throw scratchError(error);
    } finally {
      rmSync(file, { force: true });
    }
  }

  /** Gives `work` a new folder, which is removed in the background afterwards. */
  async withFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
    return this.withPath((folder) => {
      mkdirSync(folder);
      return work(folder);
    });
  }

  /** Like `withFolder`, but it is for `work` to make the folder. */
  async withPath<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const folder = this.newPath();
    try {
      return await work(folder);
    } finally {
      this.supervisor.queue('remove', 0, encodeWord(folder));
    }
  }

  /**
   * Copies what follows a file's first line to `copy`, making its folder. Gives that line and the
   * size and CRC-32 of the copy, or undefined on failure.
   */
  unpack(file: string, copy: string): Promise<Unpacked | undefined> {
    return new Promise((resolve) => {
      const id = this.supervisor.listen({
        onLoss: () => resolve(undefined),
        onReply({ bytes }) {
          const [head, size, crc] = wordsIn(bytes);
          resolve(head === undefined ? undefined : { head, size: Number(size), crc: Number(crc) });
          return true;
        },
      });
      this.supervisor.sendSoon('unpack', id, encodeWord(file) + encodeWord(copy));
    });
  }

  launch(command: readonly string[], options: ChildOptions = {}): Child {
    const child = new Child(this.supervisor, options);
    this.#children.add(child);
    void child.gone.then(() => this.#children.delete(child));
    if (this.#isCancelled) child.skip();
    else child.start(command);
    return child;
  }

  run(command: readonly string[], options: ChildOptions = {}): Promise<FinishedProcess> {
    return this.launch(command, options).finished;
  }

  /** Kills every child, and each one started from now on. */
  cancel(): void {
    this.#isCancelled = true;
    for (const child of this.#children) child.cancel();
  }

  /** Registers work for the end, when no child is left. The last to be registered runs first. */
  onClose(cleanup: () => void): void {
    this.#cleanups.unshift(cleanup);
  }

  async close(): Promise<void> {
    this.cancel();
    await Promise.all([...this.#children].map((child) => child.gone));
    try {
      for (const cleanup of this.#cleanups) cleanup();
    } finally {
      await this.supervisor.close();
      removeTree(this.scratch);
    }
  }
}

export async function withWorkspace<T>(
  work: (workspace: Workspace) => Promise<T>,
  { signal, ...options }: { signal?: AbortSignal; keepsSupervisor: boolean },
): Promise<T> {
  const workspace = new Workspace(options);
  const cancel = (): void => workspace.cancel();
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();
  try {
    return await work(workspace);
  } catch (error) {
    throw explainIfNoRoom(error);
  } finally {
    signal?.removeEventListener('abort', cancel);
    await workspace.close();
  }
}

const isSizeLimited = (): boolean => /^Max file size +\d/m.test(readProcessFile('self', 'limits'));

const sizeLimitError = (): UserError =>
  new UserError(
    'cannot write to the scratch folder: the file size limit is reached. Raise it with "ulimit -f".',
  );

const scratchError = (error: unknown): UserError =>
  codeOf(error) === 'EFBIG'
    ? sizeLimitError()
    : new UserError(
        `cannot write to the scratch folder in ${tmpdir()}: ${reasonOf(error)}. Make room there, or set TMPDIR to another folder.`,
      );

/**
 * Turns a write that met a full disk or a file size limit into advice about the scratch folder.
 * Writes to the cache and the results handle their own errors, so they never arrive here.
 */
export const explainIfNoRoom = (error: unknown): unknown =>
  NO_ROOM.includes(codeOf(error) ?? '') ? scratchError(error) : error;

/** Removes a folder, even one that a case has made unwritable. */
export function removeTree(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    unlock(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(path.join(folder, entry.name));
  }
}
