import { execa, type Options } from 'execa';
import { Capture } from './capture.ts';
import { withCoreLimit } from './core-limit.ts';

export interface ProcessOptions {
  cwd?: string;
  /** The whole environment. Default: kit-rt's own. */
  env?: Record<string, string>;
  /** `open` takes what `Child.write` sends. Default: closed. */
  stdin?: Uint8Array | 'open';
  /** An open file that the child gets as descriptor 3. */
  descriptor3?: number;
  /** The largest core file that a crash may write. Default: none. */
  coreBytes?: number;
  timeoutMs?: number;
  /** Runs at the deadline, while the child still lives. The kill waits for it. */
  onDeadline?: (child: Child) => Promise<void>;
  /** Bytes of standard output to keep in one piece. Default: 32 KiB. */
  stdoutLimit?: number;
  /** Takes standard output as it comes, in place of the capture. */
  onStdout?: (chunk: Buffer) => void;
}

/** Node reports death by a real-time signal as exit 0; `emulate/` tells the two apart. */
export type Ending =
  | { kind: 'exited'; code: number }
  | { kind: 'signalled'; signal: string }
  | { kind: 'timed-out' }
  | { kind: 'cancelled' }
  | { kind: 'not-started'; reason: string };

export interface Finished {
  ending: Ending;
  stdout: Capture;
  stderr: Capture;
  durationMs: number;
}

export interface Child {
  /** Also its process group. Undefined if it did not start. */
  pid: number | undefined;
  write(text: string): void;
  /** Signals the child alone. */
  signal(name: NodeJS.Signals): void;
  /** Kills the whole group; the ending is `cancelled`. */
  cancel(): void;
  /** The child itself has ended. */
  exited: Promise<void>;
  /** Its group is gone and its output is read. Never rejects. */
  finished: Promise<Finished>;
}

const KEPT_BYTES = 32 * 1024;

/** How long to wait for pipes that a process outside the group holds open. */
const PIPE_GRACE_MS = 500;

export function sendSignal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}

/** Starts a command as the leader of a process group that ends when it does. */
export function startProcess(command: readonly string[], options: ProcessOptions): Child {
  const [file = '', ...args] = withCoreLimit(command, options.coreBytes ?? 0);
  const startedAt = performance.now();
  const stdout = new Capture(options.stdoutLimit ?? KEPT_BYTES, KEPT_BYTES);
  const stderr = new Capture(KEPT_BYTES, KEPT_BYTES);
  const extra = options.descriptor3 === undefined ? [] : [options.descriptor3];
  const subprocess = execa(file, args, {
    cwd: options.cwd,
    env: options.env,
    extendEnv: options.env === undefined,
    // execa's types stop at descriptor 9; its code takes any.
    stdio: [options.stdin ? 'pipe' : 'ignore', 'pipe', 'pipe', ...extra] as Options['stdio'],
    detached: true,
    buffer: false,
    reject: false,
  });
  subprocess.stdout?.on('data', options.onStdout ?? ((chunk: Buffer) => stdout.push(chunk)));
  subprocess.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk));
  // A child may end without reading its input.
  subprocess.stdin?.on('error', () => {});
  if (options.stdin !== 'open') subprocess.stdin?.end(options.stdin);

  const { pid } = subprocess;
  let ending: Ending | undefined;
  let durationMs: number | undefined;
  let isRunning = pid !== undefined;
  let timer: NodeJS.Timeout | undefined;

  const killGroup = (): void => {
    if (pid !== undefined && isRunning) sendSignal(-pid, 'SIGKILL');
  };
  const end = (how: Ending): void => {
    ending ??= how;
    durationMs ??= performance.now() - startedAt;
  };
  const closePipes = (): void => {
    for (const stream of subprocess.stdio) stream?.destroy();
  };

  const exited = new Promise<void>((resolve) => {
    if (!isRunning) return resolve();
    void subprocess.once('exit', (code, signal) => {
      end(signal ? { kind: 'signalled', signal } : { kind: 'exited', code: code ?? 0 });
      killGroup();
      isRunning = false;
      clearTimeout(timer);
      timer = setTimeout(() => setImmediate(closePipes), PIPE_GRACE_MS);
      resolve();
    });
  });

  const child: Child = {
    pid,
    exited,
    write: (text) => void subprocess.stdin?.write(text),
    signal(name) {
      if (pid !== undefined && isRunning) sendSignal(pid, name);
    },
    cancel() {
      end({ kind: 'cancelled' });
      killGroup();
    },
    finished: subprocess.then((result) => {
      clearTimeout(timer);
      const reason = result.originalMessage ?? 'it did not start';
      return {
        ending: ending ?? { kind: 'not-started', reason },
        stdout,
        stderr,
        durationMs: durationMs ?? 0,
      };
    }),
  };

  const expire = (): void => {
    if (!isRunning) return;
    end({ kind: 'timed-out' });
    void (options.onDeadline?.(child) ?? Promise.resolve()).then(killGroup, killGroup);
  };
  if (options.timeoutMs !== undefined && isRunning) {
    // An exit that happened while the event loop was busy is seen before the deadline is.
    timer = setTimeout(() => setImmediate(expire), options.timeoutMs);
  }
  return child;
}

export const succeeded = ({ ending }: Finished): boolean =>
  ending.kind === 'exited' && ending.code === 0;

/** Hands the terminal to a command, and gives its exit status. */
export async function runAttached(
  command: readonly string[],
  options: { cwd?: string; env?: Record<string, string> } = {},
): Promise<number> {
  const [file = '', ...args] = command;
  const result = await execa(file, args, { ...options, stdio: 'inherit', reject: false });
  return result.exitCode ?? 1;
}
