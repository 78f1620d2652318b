import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Cache } from '../host/cache/cache.ts';
import { digestOf, stampOfStats } from '../host/cache/digest.ts';
import { hashFile, Snapshot } from '../host/cache/snapshot.ts';
import { statOf } from '../host/files/files.ts';
import {
  requireEnding,
  succeeded,
  type Child,
  type ChildOptions,
  type FinishedProcess,
} from '../host/process/child.ts';
import { Deadline, now } from '../host/process/clock.ts';
import { searchPath } from '../host/process/which.ts';
import type { Workspace } from '../host/process/workspace.ts';
import { userCommandFolders } from '../host/user-packages.ts';
import { Cancelled } from '../model/errors.ts';
import type { ShowProgress } from '../model/events.ts';
import { isSourceCode } from '../model/text/language.ts';

/**
 * Tools do not get these environment variables, which would change a build without showing in the
 * cache key or the recorded commands.
 */
const IGNORED_VARIABLES =
  /^(?:CPATH|\w*_INCLUDE_PATH|LIBRARY_PATH|COMPILER_PATH|GCC_EXEC_PREFIX|CCC_\w+|LD_RUN_PATH|LDEMULATION|GNUTARGET|DEPENDENCIES_OUTPUT|SUNPRO_DEPENDENCIES|QEMU_\w+|PWD)$/;

// Hashing LLVM's shared libraries would take longer than most runs.
const LARGEST_HASHED = 16 * 2 ** 20;

/** A tool that takes this long is shown, so that the run does not look dead. */
const SLOW_MS = 10_000;

const shortNameOf = ([tool = '', ...args]: string[]): string =>
  [path.basename(tool), ...args.filter(isSourceCode).slice(0, 1)].join(' ');

/**
 * Runs compilers and linkers in the project root, with a deadline, and with their temporary files
 * in the scratch folder.
 */
export class ToolRunner {
  readonly workspace: Workspace;
  readonly cache: Cache;
  readonly root: string;
  readonly timeoutMs: number;
  readonly snapshot: Snapshot;
  readonly env: Record<string, string> = {};
  readonly #queryTimeoutMs: number;
  readonly #showProgress: ShowProgress;

  constructor(
    workspace: Workspace,
    cache: Cache,
    root: string,
    timeoutMs: number,
    showProgress: ShowProgress = () => {},
  ) {
    this.#showProgress = showProgress;
    this.workspace = workspace;
    this.cache = cache;
    this.root = root;
    this.timeoutMs = timeoutMs;
    this.snapshot = new Snapshot(root, cache);
    this.#queryTimeoutMs = Math.max(5000, Math.min(timeoutMs, 15_000));
    for (const [name, value] of Object.entries(process.env)) {
      if (value !== undefined && !IGNORED_VARIABLES.test(name)) this.env[name] = value;
    }
    Object.assign(this.env, { TMPDIR: workspace.scratch, LC_ALL: 'C' });
    // CMake and Meson look for Ninja and pkg-config by themselves.
    if (userCommandFolders().length > 0) this.env['PATH'] = searchPath().join(':');
  }

  /** Resolves a command's path from the project root. A bare name is left for a `PATH` lookup. */
  locate(command: string): string {
    return command.includes('/') ? this.snapshot.locate(command) : command;
  }

  start(command: string[], options: ChildOptions = {}): Child {
    const env = options.env ? { ...this.env, ...options.env } : this.env;
    return this.workspace.launch(command, { cwd: this.root, ...options, env });
  }

  async run(command: string[], options: ChildOptions = {}): Promise<FinishedProcess> {
    if (this.workspace.isCancelled) throw new Cancelled();
    const child = this.start(command, { timeoutMs: this.timeoutMs, ...options });
    const slow = new Deadline(SLOW_MS, () =>
      this.#showProgress(`running ${shortNameOf(command)}`, child, now() - SLOW_MS),
    );
    const finished = await child.finished;
    slow.cancel();
    this.#showProgress(undefined, child);
    if (finished.ending.kind === 'cancelled') throw new Cancelled();
    if (this.workspace.supervisor.fault) throw this.workspace.supervisor.fault;
    requireEnding(finished, command);
    return finished;
  }

  /** What `--version` prints, or an empty string if that fails. */
  versionOf(tool: string): Promise<string> {
    return this.cache.remember(['version', tool], async () => {
      const finished = await this.run([tool, '--version'], { timeoutMs: this.#queryTimeoutMs });
      return succeeded(finished)
        ? { value: finished.stdout.text().trim(), watched: [tool] }
        : { value: '', watched: null };
    });
  }

  /** A digest of the tool and its shared libraries, which is where most of clang's code is. */
  digestOfTool(tool: string): Promise<string> {
    return this.cache.remember(['identity', tool, this.env['LD_LIBRARY_PATH']], async () => {
      const files = [realpathSync(tool), ...(await this.sharedLibrariesOf(tool))];
      return {
        value: digestOf(files.map((file) => this.#digestOfFile(file))),
        watched: [tool, ...files],
      };
    });
  }

  /** Identifies one of a tool's files, with the same result for the same installation anywhere. */
  #digestOfFile(file: string): string {
    const stats = statOf(file);
    if (stats && stats.size > LARGEST_HASHED) return `${stats.size} ${stats.mtimeMs}`;
    return stats?.isFile() ? (hashFile(file) ?? stampOfStats(stats)) : 'absent';
  }

  /** Asks the loader which libraries the tool uses. A static tool has none. */
  async sharedLibrariesOf(tool: string): Promise<string[]> {
    const { stdout } = await this.run([tool, '--version'], {
      env: { LD_TRACE_LOADED_OBJECTS: '1' },
      timeoutMs: this.#queryTimeoutMs,
    });
    return Array.from(stdout.text().matchAll(/ => (\/.*) \(0x/g), (match) => match[1] ?? '');
  }
}

export const firstLine = (text: string): string => text.split('\n', 1)[0]?.trim() ?? '';
