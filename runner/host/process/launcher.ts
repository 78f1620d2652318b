import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { constants } from 'node:os';
import { REAL_TIME_SIGNAL } from '../../model/text/signals.ts';
import { packagePath } from '../package.ts';
import { Child, sendSignal, type ChildOptions, type ProcessEnding } from './child.ts';
import { withCoreLimit } from './core-limit.ts';
import { encodeRequest, LauncherMessageReader, type LauncherMessage } from './launcher-protocol.ts';
import { descendantsOf } from './strays.ts';
import { requirePerl } from './which.ts';

export interface LauncherOptions extends ChildOptions {
  cwd: string;
  /** The child's whole environment. Nothing is inherited. */
  env: Record<string, string>;
  /** The file to use as standard input. By default there is no input. */
  inputFile?: string;
  /** An existing file that the child gets, open to read and write, as descriptor 3. */
  recordFile?: string;
  /** The largest core file that a crash may write. Default: 0. */
  coreBytes?: number;
  /** The command has not ended until the processes that it left running have closed its output. */
  waitsForOutput?: boolean;
}

/** The numbers of `prctl` and `clock_gettime`, which Perl's core has no names for. */
const SYSTEM_CALLS: Partial<Record<NodeJS.Architecture, [prctl: number, clock: number]>> = {
  x64: [157, 228],
  ia32: [172, 265],
  arm: [172, 263],
  arm64: [167, 113],
  riscv64: [167, 113],
  loong64: [167, 113],
  ppc64: [171, 246],
  s390x: [172, 260],
};

/** How long a launcher may take to report the end of a killed case, and to start a case. */
const ANSWER_TIMEOUT_MS = { end: 2000, start: 30_000 };

/**
 * A small, long-lived Perl process that starts one case after another. Node does not start them
 * itself, because forking Node takes as long as qemu takes to run a case, and Node reads death by a
 * real-time signal as exit 0.
 */
export class Launcher {
  readonly #process: ChildProcessWithoutNullStreams;
  #child: Child | undefined;
  #hasEnded = false;
  #answerTimer: NodeJS.Timeout | undefined;

  /** The cases that this launcher starts may write core files of up to `coreBytes`. */
  constructor(coreBytes: number) {
    const script = packagePath('runner/host/process/launcher.pl');
    const [file = '', ...args] = withCoreLimit(
      [requirePerl(), script, ...(SYSTEM_CALLS[process.arch] ?? []).map(String)],
      coreBytes,
    );
    const reader = new LauncherMessageReader();
    let complaint = '';
    this.#process = spawn(file, args, { cwd: '/', env: {}, detached: true })
      .on('error', (error) => (complaint = error.message))
      .on('close', () => {
        this.#hasEnded = true;
        clearTimeout(this.#answerTimer);
        const reason = `its launcher ended. ${complaint}`.trim();
        this.#child?.onClose({ kind: 'not-started', reason });
      });
    this.#process.stdin.on('error', () => {});
    this.#process.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    this.#process.stdout.on('data', (chunk: Buffer) => {
      for (const answer of reader.push(chunk)) this.#handleMessage(answer);
    });
  }

  get pid(): number | undefined {
    return this.#hasEnded ? undefined : this.#process.pid;
  }

  /** Ends a launcher that is free. It uses SIGKILL, since a case may have left it stopped. */
  dismiss(): void {
    this.#process.kill('SIGKILL');
  }

  get isFree(): boolean {
    return !this.#hasEnded && !this.#child;
  }

  /** The launcher must be free. */
  launch(command: readonly string[], options: LauncherOptions): Child {
    // The case may have stopped its parent, the launcher, which must run to report the kill.
    const onKill = (): void => {
      if (this.#child !== child) return;
      this.#process.kill('SIGCONT');
      this.#giveUpAfter(ANSWER_TIMEOUT_MS.end);
    };
    const child = (this.#child = new Child({ ...options, onKill }));
    this.#giveUpAfter(ANSWER_TIMEOUT_MS.start);
    this.#process.stdin.write(encodeRequest(requestWords(command, options)));
    return child;
  }

  /**
   * Kills the launcher and all its descendants unless it answers in time. The current case then
   * finishes too.
   */
  #giveUpAfter(milliseconds: number): void {
    clearTimeout(this.#answerTimer);
    const giveUp = (): void => {
      if (this.#answerTimer !== timer || this.pid === undefined) return;
      this.#hasEnded = true;
      for (const pid of descendantsOf(this.#process.pid ?? 0)) sendSignal(pid, 'SIGKILL');
      this.dismiss();
    };
    // `setImmediate` lets an answer that came while the event loop was busy be seen first.
    const timer = (this.#answerTimer = setTimeout(() => setImmediate(giveUp), milliseconds));
  }

  #stopWaiting(): void {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = undefined;
  }

  #handleMessage({ letter, bytes }: LauncherMessage): void {
    const child = this.#child;
    if (!child) return;
    switch (letter) {
      case 'o':
        return child.onStdout(bytes);
      case 'e':
        return child.stderr.push(bytes);
      case 'p':
        this.#stopWaiting();
        return child.onStart(Number(bytes.toString()));
      case 'f':
        return child.onEnd({ kind: 'not-started', reason: bytes.toString() });
      case 'x': {
        const [status, duration] = bytes.toString().split(' ');
        this.#child = undefined;
        this.#stopWaiting();
        return child.onClose(endingOf(Number(status)), duration ? Number(duration) : undefined);
      }
    }
  }
}

function requestWords(command: readonly string[], options: LauncherOptions): string[] {
  const { waitsForOutput, cwd, inputFile = '/dev/null', recordFile = '/dev/null' } = options;
  const env = Object.entries(options.env);
  const settings = [waitsForOutput ? '1' : '', cwd, inputFile, recordFile, String(env.length)];
  return settings.concat(...env, command);
}

export function endingOf(waitStatus: number): ProcessEnding {
  const number = waitStatus & 0x7f;
  if (number === 0) return { kind: 'exited', code: waitStatus >> 8 };
  const signal = signalNameOf(number);
  return { kind: 'signalled', signal, ...(signal === REAL_TIME_SIGNAL ? { number } : {}) };
}

export const signalNameOf = (number: number): string =>
  Object.entries(constants.signals).find(([, one]) => one === number)?.[0] ?? REAL_TIME_SIGNAL;
