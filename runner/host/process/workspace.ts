import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmdir,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { memo } from '../../model/collections.ts';
import { codeOf, UserError } from '../../model/errors.ts';
import { reasonOf } from '../files/files.ts';
import type { Child, ChildOptions, FinishedProcess } from './child.ts';
import { Launcher, type LauncherOptions } from './launcher.ts';
import { startProcess, type ProcessOptions } from './spawn.ts';
import { killStrays, listProcesses, readProcessFile } from './strays.ts';
import { startWatchdog, type Watchdog } from './watchdog.ts';

/** A disk with less room counts as full. A failed tool frees less by removing its output. */
const LEAST_ROOM = 16 * 2 ** 20;

const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EROFS', 'EFBIG'];

/** Owns the scratch folder and the child processes of one command, so that neither outlives it. */
export class Workspace {
  readonly scratch: string;
  readonly #children = new Set<Child>();
  readonly #launchers = new Map<number, Launcher[]>();
  readonly #removals = new Set<Promise<void>>();
  readonly #cleanups: (() => void)[] = [];
  readonly #olderProcesses = listProcesses();
  readonly #watchdog: Watchdog;
  #isCancelled = false;
  #pathCount = 0;

  constructor() {
    try {
      this.scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'kit-rt-')));
    } catch (error) {
      throw scratchError(error);
    }
    try {
      this.#watchdog = startWatchdog(this.scratch);
    } catch (error) {
      removeTree(this.scratch);
      throw scratchError(error);
    }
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

  /** Throws if a tool that failed and `said` this may have met a full disk or a file size limit. */
  requireRoom(said: string): void {
    const isLimited = /^Max file size +\d/m.test(readProcessFile('self', 'limits'));
    if (isLimited && /File too large|File size limit exceeded|SIGXFSZ|^crashed/.test(said))
      throw scratchError(Object.assign(new Error(said), { code: 'EFBIG' }));
    const file = this.newPath();
    try {
      writeFileSync(file, Buffer.alloc(LEAST_ROOM));
    } catch (error) {
      if (NO_ROOM.includes(codeOf(error) ?? '')) throw scratchError(error);
    } finally {
      rmSync(file, { force: true });
    }
  }

  /** Gives `work` a new folder. That is removed in the background, which can take a millisecond. */
  async withFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const folder = this.newFolder();
    return work(folder).finally(() => this.#discard(folder));
  }

  #discard(folder: string): void {
    const removal = removeShallowTree(folder)
      .catch(() => removeTree(folder))
      // Whatever is left is removed with the scratch folder at the end.
      .catch(() => {})
      .then(() => void this.#removals.delete(removal));
    this.#removals.add(removal);
  }

  start(command: readonly string[], options: ProcessOptions = {}): Child {
    return this.#adopt(startProcess(command, this.#watched(options)));
  }

  /** Starts a case through a launcher, which is faster than `start` and sees real-time signals. */
  launch(command: readonly string[], options: LauncherOptions): Child {
    const { coreBytes = 0 } = options;
    const launchers = memo(this.#launchers, coreBytes, () => []);
    let launcher = launchers.find((one) => one.isFree);
    if (!launcher) launchers.push((launcher = new Launcher(coreBytes)));
    return this.#adopt(launcher.launch(command, this.#watched(options)));
  }

  #watched<T extends ChildOptions>(options: T): T {
    const onStart = (child: Child): void => {
      this.#tellWatchdog();
      options.onStart?.(child);
    };
    return { ...options, onStart };
  }

  #adopt(child: Child): Child {
    this.#children.add(child);
    void child.finished.then(() => {
      this.#children.delete(child);
      this.#tellWatchdog();
    });
    if (this.#isCancelled) child.cancel();
    return child;
  }

  run(command: readonly string[], options: ProcessOptions = {}): Promise<FinishedProcess> {
    return this.start(command, options).finished;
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
    await Promise.all([...this.#children].map((child) => child.finished));
    for (const launcher of [...this.#launchers.values()].flat()) launcher.dismiss();
    await Promise.all(this.#removals);
    killStrays(this.scratch, this.#olderProcesses);
    for (const cleanup of this.#cleanups) cleanup();
    removeTree(this.scratch);
    this.#watchdog.dismiss();
  }

  #tellWatchdog(): void {
    const pidsOf = (some: { pid: number | undefined }[]): number[] =>
      some.map(({ pid }) => pid).filter((pid) => pid !== undefined);
    this.#watchdog.watch(pidsOf([...this.#children]), pidsOf([...this.#launchers.values()].flat()));
  }
}

export async function withWorkspace<T>(
  work: (workspace: Workspace) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const workspace = new Workspace();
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

const scratchError = (error: unknown): UserError =>
  new UserError(
    `cannot write to the scratch folder in ${tmpdir()}: ${reasonOf(error)}. ${codeOf(error) === 'EFBIG' ? 'Raise it with "ulimit -f"' : 'Make room there, or set TMPDIR to another folder'}.`,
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

const removeFolder = promisify(rmdir);

/** Quickly removes a folder that holds only files and empty folders, as most runs leave it. */
async function removeShallowTree(folder: string): Promise<void> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) await removeFolder(`${folder}/${entry.name}`);
    else unlinkSync(`${folder}/${entry.name}`);
  }
  await removeFolder(folder);
}

function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(path.join(folder, entry.name));
  }
}
