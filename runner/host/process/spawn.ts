import type { execa as Execa } from 'execa';
import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { Cancelled, messageOf } from '../../model/errors.ts';
import { Child, type ChildOptions } from './child.ts';
import { withCoreLimit } from './core-limit.ts';

export interface ProcessOptions extends ChildOptions {
  cwd?: string;
  /** The child's whole environment. By default it inherits kit-rt's. */
  env?: Record<string, string>;
  /** The child's standard input. By default there is no input. */
  stdin?: Uint8Array | Readable;
}

/** How long to wait for pipes that a process outside the group holds open. */
const PIPE_GRACE_MS = 500;

/** Starts a command as the leader of a process group, which is killed when the command ends. */
export function startProcess(command: readonly string[], options: ProcessOptions): Child {
  const limited = withCoreLimit(command, 0);
  const child = new Child(options);
  // execa is imported on demand, because loading it takes longer than running a case, and a fully
  // cached run starts no tool.
  import('execa')
    .then(({ execa }) => spawnChild(execa, child, limited, options))
    .catch((error: unknown) => child.onClose({ kind: 'not-started', reason: messageOf(error) }));
  return child;
}

function spawnChild(
  execa: typeof Execa,
  child: Child,
  [file = '', ...args]: readonly string[],
  options: ProcessOptions,
): void {
  const { stdin } = options;
  const subprocess = execa(file, args, {
    cwd: options.cwd,
    env: options.env,
    extendEnv: options.env === undefined,
    stdio: [stdin ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    detached: true,
    buffer: false,
    reject: false,
  });
  if (subprocess.pid !== undefined) child.onStart(subprocess.pid);
  subprocess.stdout?.on('data', (chunk: Buffer) => child.onStdout(chunk));
  subprocess.stderr?.on('data', (chunk: Buffer) => child.stderr.push(chunk));
  // A child may end without reading its input.
  const input = subprocess.stdin?.on('error', () => {});
  if (stdin instanceof Uint8Array) input?.end(stdin);
  else if (input) stdin?.pipe(input);

  let grace: NodeJS.Timeout | undefined;
  const closePipes = (): void => {
    for (const stream of subprocess.stdio) stream?.destroy();
  };
  if (subprocess.pid !== undefined) {
    void subprocess.once('exit', (code, signal) => {
      child.onEnd(signal ? { kind: 'signalled', signal } : { kind: 'exited', code: code ?? 0 });
      grace = setTimeout(() => setImmediate(closePipes), PIPE_GRACE_MS);
    });
  }
  void subprocess.then((result) => {
    clearTimeout(grace);
    child.onClose({ kind: 'not-started', reason: result.originalMessage ?? 'it did not start' });
  });
}

/** Hands the terminal to a command, and gives its exit status. `signal` stops the command. */
export async function runAttached(
  command: readonly string[],
  { signal, ...options }: { cwd?: string; env?: Record<string, string>; signal?: AbortSignal } = {},
): Promise<number> {
  const [file = '', ...args] = command;
  const { execa } = await import('execa');
  const result = await execa(file, args, {
    ...options,
    cancelSignal: signal,
    stdio: 'inherit',
    reject: false,
  });
  if (signal?.aborted) throw new Cancelled();
  return result.exitCode ?? 1;
}

const FORWARDED_SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Starts a command on kit-rt's standard streams, with an empty environment. Until it ends, it gets
 * the signals that would have stopped kit-rt.
 */
export function startAttached([file = '', ...args]: readonly string[]): {
  pid: number | undefined;
  ended: Promise<void>;
} {
  const child = spawn(file, args, { stdio: 'inherit', env: {} });
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  const ended = new Promise<void>((resolve, reject) =>
    child.on('exit', () => resolve()).on('error', reject),
  );
  return {
    pid: child.pid,
    ended: ended.finally(() => {
      for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
    }),
  };
}

/** Runs a command and returns the lines of its standard output, even if it fails. */
export async function outputLinesOf(file: string, args: string[]): Promise<string[]> {
  const { execa } = await import('execa');
  const { stdout } = await execa(file, args, { reject: false, stdin: 'ignore' });
  return stdout.split('\n');
}
