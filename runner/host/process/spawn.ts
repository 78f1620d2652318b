// Runs the few commands that share kit-rt's terminal, or that come before there is a supervisor.
import { spawn } from 'node:child_process';
import { Cancelled } from '../../model/errors.ts';

/** Hands the terminal to a command, and gives its exit status. `signal` stops the command. */
export async function runAttached(
  command: readonly string[],
  { signal, ...options }: { cwd?: string; env?: Record<string, string>; signal?: AbortSignal } = {},
): Promise<number> {
  const [file = '', ...args] = command;
  // execa is imported on demand, because loading it takes longer than running a case.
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
export async function outputLinesOf(
  file: string,
  args: string[],
  signal?: AbortSignal,
): Promise<string[]> {
  const { execa } = await import('execa');
  const { stdout } = await execa(file, args, {
    reject: false,
    stdin: 'ignore',
    cancelSignal: signal,
  });
  if (signal?.aborted) throw new Cancelled();
  return stdout.split('\n');
}
